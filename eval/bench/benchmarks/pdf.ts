import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Command } from 'commander';
import { median } from 'simple-statistics';
import { findFiles } from '../../../apps/cli/src/evidence/find-files';
import { wholeNumber } from '../../../apps/cli/src/options';
import { table } from '../../report/markdown';
import { COMMAND } from '../ingest/uploader';
import { describeMachine, milliseconds } from '../timing';

interface Times {
  clockMs: number;
  processorMs: number;
}

export function define(command: Command): void {
  command
    .description(
      'Times `trails extract` on PDFs, without OCR and with it, against pdftotext and bare PDFium.',
    )
    .argument('<folder>', 'a folder that holds only PDFs')
    .option('--rounds <count>', 'the median of this many is shown', wholeNumber(1, 100), 3)
    .action(race);
}

function race(folder: string, { rounds }: { rounds: number }): void {
  const files = findFiles([folder], () => undefined);
  const extract = [process.execPath, COMMAND, 'extract', folder, '--json'];
  const work = Object.entries({
    '`pdftotext`, one file at a time': [
      'sh',
      '-ec',
      'for file; do pdftotext "$file" -; done',
      'sh',
      ...files,
    ],
    'PDFium alone, in one process': [process.execPath, join(__dirname, '../ingest/bare-parsers.js'), folder],
    '`trails extract --no-ocr`': [...extract, '--no-ocr'],
    '`trails extract`': extract,
  });
  const samples = Array.from({ length: rounds }, () => work.map(([, command]) => timesOf(command)));
  const middle = (at: number, kind: keyof Times): number => median(samples.map((sample) => sample[at][kind]));
  const rows = work.map(([name], at) => [
    name,
    milliseconds(middle(at, 'clockMs')),
    milliseconds(middle(at, 'processorMs')),
    (middle(at, 'processorMs') / middle(0, 'processorMs')).toFixed(1),
  ]);
  console.log(`${files.length} files. ${describeMachine()}\n`);
  console.log(table(['Work', 'Time', 'Processor time', 'Over `pdftotext`'], rows));
}

/** Node cannot tell the processor time of a child and its children, but the shell can. */
function timesOf(command: string[]): Times {
  const startedMs = performance.now();
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', '"$@" >/dev/null; times', 'sh', ...command], {
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr.trim().split('\n').at(-1));
  const spent = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].map(
    ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
  );
  return {
    clockMs: performance.now() - startedMs,
    processorMs: 1000 * spent.reduce((sum, each) => sum + each, 0),
  };
}
