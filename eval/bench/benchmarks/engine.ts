import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { raceBuilds, raceProcesses, raceRuns } from '../engine/against-peers';
import { loadWorkload } from '../engine/workload';
import { describeMachine, milliseconds } from '../timing';

export function define(command: Command): void {
  command
    .description('Times runs, building and the command line against MiniSearch and PageRank.')
    .argument('[folder]', 'a BEIR folder; a generated corpus when absent')
    .option('--rounds <count>', 'the median of this many is shown', wholeNumber(1, 100), 5)
    .action(async (folder: string | undefined, { rounds }: { rounds: number }) => {
      const workload = await loadWorkload(folder);
      console.log(`${workload.name}: ${workload.records.length} passages. ${describeMachine()}\n`);
      const rows = [raceRuns, raceBuilds, raceProcesses]
        .flatMap((race) => race(workload, rounds))
        .map(([work, oursMs, theirsMs, against]) => {
          return [
            work,
            milliseconds(oursMs),
            against,
            milliseconds(theirsMs),
            (oursMs / theirsMs).toFixed(2),
          ];
        });
      console.log(table(['Work', 'Time', 'Against', 'Its time', 'Ratio'], rows));
    });
}
