import type { Command } from 'commander';
import { UsageError } from '../cli-error';
import { writeIndex } from '../evidence/index-file';
import { INDEX_FORMAT, isIndex } from '../evidence/index-format';
import { findEvidence, gather, isSnapshot } from '../evidence/load-evidence';
import { addOcrOptions, readOptionsOf, type OcrOptions } from '../evidence/ocr-options';
import { readFiles } from '../evidence/read-files';
import { stampSources } from '../evidence/sources';
import { requireWritable } from '../offline/own-files';
import { Progress } from '../output/progress';

export function define(command: Command): void {
  command
    .argument('<path...>', 'files and folders of evidence')
    .requiredOption('--out <file>', 'the index to write, for `trails search` and `trails extract`')
    .action(index);
  addOcrOptions(command);
}

async function index(paths: string[], { out, ...ocr }: OcrOptions & { out: string }): Promise<void> {
  if (paths.length === 1 && (isIndex(paths[0]) || isSnapshot(paths[0]))) {
    throw new UsageError(`${paths[0]} can be searched as it is. Give the files and folders of evidence.`);
  }
  requireWritable(out, INDEX_FORMAT);
  const progress = new Progress();
  const files = findEvidence(paths, progress, [out]);
  // Stamped first, so that a file which changes while it is read counts as changed.
  const sources = stampSources(paths, files);
  const outcomes = await readFiles(files, progress, await readOptionsOf(ocr));
  await writeIndex(out, { sources, outcomes }, gather(paths, outcomes, progress));
  progress.say(`Wrote ${out}. It holds the text of all the evidence.`);
}
