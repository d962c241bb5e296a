import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Command } from 'commander';
import { max, quantile } from 'simple-statistics';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { addCase, addTeam } from '../../server/team';
import { Topology } from '../../server/topology';
import { heavyThings } from '../neighbours/heavy-things';
import type { NeighbourSeat, NeighbourTimes } from '../neighbours/neighbour-thread';
import { describeMachine, milliseconds } from '../timing';

/** Postgres reports what a connection has done up to a second late. */
const SETTLE_MS = 1100;

const slowest = (samples: number[]): string => (samples.length > 0 ? milliseconds(max(samples)) : '');

async function measure(topology: Topology, fragmentCount: number, only: RegExp): Promise<void> {
  const [[heavy], quiet] = [await addTeam(topology, 1), await addTeam(topology, 1)];
  const steps = await heavyThings(topology, heavy, fragmentCount);
  const workerData: NeighbourSeat = {
    baseUrl: topology.urls[0],
    cookie: quiet[0].cookie,
    params: await addCase(quiet, []),
  };
  const neighbour = new Worker(join(__dirname, '../neighbours/neighbour-thread.js'), { workerData });
  const report = async (): Promise<NeighbourTimes> => {
    await sleep(SETTLE_MS);
    neighbour.postMessage('report');
    return ((await once(neighbour, 'message')) as [NeighbourTimes])[0];
  };
  const postgresMs = async (): Promise<number> =>
    (
      await topology.sql<{ ms: number }>(
        'SELECT active_time AS ms FROM pg_stat_database WHERE datname = current_database()',
      )
    )[0].ms;
  await sleep(3000);
  await report();
  const [rows, all] = [[] as string[][], [] as number[]];
  for (const [label, work] of steps.filter(([name]) => only.test(name))) {
    const [usedMs, startedAtMs] = [await postgresMs(), performance.now()];
    await work();
    const tookMs = performance.now() - startedAtMs;
    const { plain, search, upload } = await report();
    all.push(...plain);
    rows.push([
      label,
      ...[tookMs, (await postgresMs()) - usedMs, quantile(plain, 0.99)].map(milliseconds),
      ...[plain, search, upload].map(slowest),
    ]);
    console.error(rows[rows.length - 1].join('  '));
  }
  await neighbour.terminate();
  const columns = [
    'One workspace',
    'Took',
    'In Postgres',
    "Another's requests, p99",
    'Slowest',
    'Slowest search',
    'Slowest one-line upload',
  ];
  console.log(`${describeMachine()}\n\n${table(columns, rows)}\n`);
  console.log(
    `All ${all.length} plain requests: 99th percentile ${milliseconds(quantile(all, 0.99))}, slowest ${slowest(all)}.`,
  );
}

export function define(command: Command): void {
  command
    .description(
      "Times one workspace's requests while another does each heavy thing in turn, on the default stack.",
    )
    .option('--fragments <count>', 'the size of the large case', wholeNumber(10_000, 1_000_000), 100_000)
    .option('--only <pattern>', 'the steps to take. Each needs the upload before it', '')
    .action(({ fragments, only }: { fragments: number; only: string }) =>
      Topology.run({ apis: 1, workers: 0, redis: false, together: true }, (topology) =>
        measure(topology, fragments, new RegExp(only)),
      ),
    );
}
