import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Command } from 'commander';
import { median } from 'simple-statistics';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { writeCopies } from '../ingest/copies';
import { COMMAND, type Uploader, withServer } from '../ingest/uploader';
import { describeMachine, milliseconds } from '../timing';

interface Options {
  rounds: number;
  copies: number;
  question: string;
}

export function define(command: Command): void {
  command
    .description(
      'Times a folder from files to a first corridor, against the bare parsing libraries and at ten times its size.',
    )
    .argument('<folder>', 'a folder of evidence')
    .option('--question <text>', 'what to ask of it', 'Who is missing?')
    .option('--copies <count>', 'how many times the files for the larger case', wholeNumber(1, 100), 10)
    .option('--rounds <count>', 'the median of this many is shown', wholeNumber(1, 100), 3)
    .action(async (folder: string, options: Options) => {
      const scratch = mkdtempSync(join(tmpdir(), 'trails-bench-'));
      try {
        const count = writeCopies(folder, join(scratch, 'once'), 1);
        writeCopies(folder, join(scratch, 'many'), options.copies);
        console.log(`${count} files. ${describeMachine()}\n`);
        console.log(await withServer(join(scratch, 'data'), (upload) => race(scratch, upload, options)));
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    });
}

const WORK = {
  bareMs: 'The parsing libraries alone, in one process',
  searchMs: '`trails search`',
  folderMs: 'Upload, until a run has finished',
  oneMoreMs: 'One more document, until it is stored',
  oneMoreRunMs: 'The same, until the next run has finished',
};
type Times = Record<keyof typeof WORK, number>;

/** It does not block, or the client would miss the server closing an idle connection. */
async function processMs(...args: string[]): Promise<number> {
  const startedMs = performance.now();
  await promisify(execFile)(process.execPath, args);
  return performance.now() - startedMs;
}

async function race(
  scratch: string,
  upload: Uploader,
  { rounds, copies, question }: Options,
): Promise<string> {
  const measure = async (folder: string): Promise<Times> => ({
    bareMs: await processMs(join(__dirname, '../ingest/bare-parsers.js'), folder),
    searchMs: await processMs(COMMAND, 'search', folder, '--question', question),
    ...(await upload(folder, question)),
  });
  const samples: [once: Times, many: Times][] = [];
  for (let round = 0; round < rounds; round++) {
    samples.push([await measure(join(scratch, 'once')), await measure(join(scratch, 'many'))]);
  }
  const middle = (work: keyof Times, size: 0 | 1): number =>
    median(samples.map((sample) => sample[size][work]));
  const cell = (work: keyof Times, size: 0 | 1): string => {
    const ratio = ` (${(middle(work, size) / middle('bareMs', size)).toFixed(2)})`;
    return milliseconds(middle(work, size)) + (work === 'searchMs' || work === 'folderMs' ? ratio : '');
  };
  const rows = (Object.keys(WORK) as (keyof Times)[]).map((work) => [
    WORK[work],
    cell(work, 0),
    cell(work, 1),
    (middle(work, 1) / middle(work, 0)).toFixed(1),
  ]);
  return table(['Work', 'Time (over the libraries)', `${copies} times the files`, 'Growth'], rows);
}
