import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { FRAGMENTS_PER_ADDED, measureScale } from '../engine/at-scale';
import { loadWorkload } from '../engine/workload';
import { describeMachine, milliseconds } from '../timing';

const SIZES = [1000, 5000, 50_000, 200_000];
const HEADER = [
  'Fragments',
  'Building',
  'Per fragment',
  'A run',
  'Peak memory',
  `Adding ${FRAGMENTS_PER_ADDED} fragments (mean)`,
  'The same, and its first run',
];

export function define(command: Command): void {
  command
    .description(
      'Times building, runs and one more document as a corpus grows, and reads the peak of memory.',
    )
    .argument('[folder]', 'a BEIR folder; a generated corpus when absent')
    .option('--fragments <count>', 'the largest size', wholeNumber(1, 10_000_000), 1_000_000)
    .action(async (folder: string | undefined, { fragments }: { fragments: number }) => {
      const { name } = await loadWorkload(folder);
      console.log(`${name}, copied with new names. ${describeMachine()}\n`);
      const points = [...SIZES.filter((size) => size < fragments), fragments].map((size) => {
        const point = measureScale(folder, size);
        // The largest size takes minutes, and an interrupted benchmark should leave the others behind.
        console.error(JSON.stringify(point));
        return point;
      });
      const rows = points.map(({ fragmentCount, buildMs, runMs, peakMegabytes, ...added }) => [
        fragmentCount.toLocaleString('en'),
        milliseconds(buildMs),
        `${((buildMs * 1000) / fragmentCount).toFixed(0)} µs`,
        milliseconds(runMs),
        `${peakMegabytes.toFixed(0)} MB`,
        `${milliseconds(added.addMs)} (${milliseconds(added.meanAddMs)})`,
        milliseconds(added.addAndRunMs),
      ]);
      console.log(table(HEADER, rows));
    });
}
