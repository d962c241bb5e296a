import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../random';
import type { Program } from './programs';
import type { Topology } from './topology';

type Fault = (topology: Topology, random: Random) => Promise<void>;

async function restart(program: Program, random: Random): Promise<void> {
  await program.stop('SIGKILL');
  await sleep(random.integer(0, 300));
  await program.start();
}

/** Each does its harm, and returns once the part is back. */
export const faults = {
  'worker killed': ({ workers }, random) => restart(random.pick(workers), random),
  'API killed': ({ apis }, random) => restart(random.pick(apis), random),
  'Postgres killed': async (topology, random) => {
    await topology.killPostgres();
    await sleep(random.integer(0, 500));
    await topology.ensurePostgres();
  },
  'Redis restarted empty': ({ redis }, random) => restart(redis as Program, random),
  'disk full': async (topology, random) => {
    const free = topology.fillDisk();
    await sleep(random.integer(500, 1500));
    free();
    await topology.ensurePostgres();
  },
} satisfies Record<string, Fault>;
export type FaultName = keyof typeof faults;

/** Every kind that the topology allows, over and over, in a seeded order. */
export function planFaults(topology: Topology, random: Random, count: number): FaultName[] {
  const kinds = (Object.keys(faults) as FaultName[]).filter(
    (name) =>
      (name !== 'disk full' || topology.hasSmallDisk) && (name !== 'Redis restarted empty' || topology.redis),
  );
  const plan: FaultName[] = [];
  while (plan.length < count) plan.push(...random.shuffled(kinds));
  return plan.slice(0, count);
}
