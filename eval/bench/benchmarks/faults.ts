import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { runFaultScript } from '../../server/fault-script';
import { faults } from '../../server/faults';
import { Topology } from '../../server/topology';

export function define(command: Command): void {
  command
    .description(
      'Kills parts of a loopback deployment under load, and checks that nothing acknowledged is lost.',
    )
    .option('--faults <count>', 'how many to inject', wholeNumber(1, 1000), 200)
    .option('--seed <text>', 'fixes the order of faults and the work', '1')
    .option('--no-redis', 'keep queues and sockets on Postgres')
    .action(async (options: { faults: number; seed: string; redis: boolean }) => {
      const shape = { apis: 2, workers: 2, redis: options.redis, smallDisk: true };
      const { plan, acknowledged, losses } = await Topology.run(shape, (topology) =>
        runFaultScript(topology, options.seed, options.faults, (name) => console.error(name)),
      );
      const rows = Object.keys(faults).map((name) => [
        name,
        String(plan.filter((each) => each === name).length || 'not run'),
      ]);
      const { uploads, runs, marks } = acknowledged;
      console.log(table(['Fault', 'Times'], rows));
      console.log(
        `\nSeed ${options.seed}. Acknowledged: ${uploads.length} uploads, ${runs.length} runs, ${marks.size} marks.`,
      );
      console.log(losses.length > 0 ? losses.join('\n') : 'Nothing was lost, doubled or changed.');
      process.exitCode = Number(losses.length > 0);
    });
}
