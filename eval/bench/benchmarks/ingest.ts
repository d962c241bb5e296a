import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { median } from 'simple-statistics';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { writeCopies } from '../ingest/copies';
import { COMMAND, type Uploader, withServer } from '../ingest/uploader';
import { describeMachine, milliseconds, wallMs } from '../timing';

const TIMES = 10;

interface Options {
  rounds: number;
  question: string;
}

export function define(command: Command): void {
  command
    .description(
      'Times a folder from files to a first corridor, against the bare parsing libraries and at ten times its size.',
    )
    .argument('<folder>', 'a folder of evidence')
    .option('--question <text>', 'what to ask of it', 'Who is missing?')
    .option('--rounds <count>', 'the median of this many is shown', wholeNumber(1, 100), 3)
    .action(async (folder: string, options: Options) => {
      const scratch = mkdtempSync(join(tmpdir(), 'trails-bench-'));
      try {
        const count = writeCopies(folder, join(scratch, 'once'), 1);
        writeCopies(folder, join(scratch, 'many'), TIMES);
        console.log(`${count} files. ${describeMachine()}\n`);
        console.log(await withServer(join(scratch, 'data'), (upload) => race(scratch, upload, options)));
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    });
}

async function race(scratch: string, upload: Uploader, { rounds, question }: Options): Promise<string> {
  const [once, many] = [join(scratch, 'once'), join(scratch, 'many')];
  const processMs = (...args: string[]): number =>
    wallMs(() => execFileSync(process.execPath, args, { stdio: 'ignore' }));
  const measurements: [string, (folder: string) => number | Promise<number>][] = [
    ['Parsing libraries alone', (folder) => processMs(join(__dirname, '../ingest/bare-parsers.js'), folder)],
    ['`trails search`', (folder) => processMs(COMMAND, 'search', folder, '--question', question)],
    ['Upload to finished run', (folder) => upload(folder, question)],
  ];
  const samples = measurements.map(() => ({ once: [] as number[], many: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, [, measure]] of measurements.entries()) samples[index].once.push(await measure(once));
    for (const [index, [, measure]] of measurements.entries()) samples[index].many.push(await measure(many));
  }
  const medians = samples.map((sample) => ({ once: median(sample.once), many: median(sample.many) }));
  const rows = medians.map(({ once, many }, index) => [
    measurements[index][0],
    milliseconds(once),
    (once / medians[0].once).toFixed(2),
    milliseconds(many),
    (many / medians[0].many).toFixed(2),
    (many / once).toFixed(1),
  ]);
  return table(
    ['Work', 'Time', 'Over the libraries', `${TIMES} times the files`, 'Over the libraries', 'Growth'],
    rows,
  );
}
