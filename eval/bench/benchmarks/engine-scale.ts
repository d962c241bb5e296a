import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { measureScale } from '../engine/at-scale';
import { loadWorkload } from '../engine/workload';
import { describeMachine, milliseconds } from '../timing';

const FACTORS = [1, 10, 100];
const HEADER = ['Fragments', 'Building', 'Per fragment', 'A run', 'Against the smallest', 'Peak memory'];

export function define(command: Command): void {
  command
    .description('Times building and runs as a corpus grows, and reads the peak of memory.')
    .argument('[folder]', 'a BEIR folder; a generated corpus when absent')
    .option('--fragments <count>', 'the largest size', wholeNumber(1, 10_000_000), 1_000_000)
    .action(async (folder: string | undefined, { fragments }: { fragments: number }) => {
      const { name, records } = await loadWorkload(folder);
      console.log(`${name}, copied with new names. ${describeMachine()}\n`);
      const largest = Math.ceil(fragments / records.length);
      const factors = [...FACTORS.filter((factor) => factor < largest), largest];
      const points = factors.map((factor) => {
        const point = measureScale(folder, factor);
        // The largest size takes minutes, and an interrupted benchmark should leave the others behind.
        console.error(JSON.stringify(point));
        return point;
      });
      const rows = points.map(({ fragmentCount, buildMs, runMs, peakMegabytes }) => [
        fragmentCount.toLocaleString('en'),
        milliseconds(buildMs),
        `${((buildMs * 1000) / fragmentCount).toFixed(0)} µs`,
        milliseconds(runMs),
        `${(runMs / points[0].runMs).toFixed(1)}x`,
        `${peakMegabytes.toFixed(0)} MB`,
      ]);
      console.log(table(HEADER, rows));
    });
}
