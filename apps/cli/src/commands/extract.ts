import type { Command } from 'commander';
import { loadEvidence } from '../evidence/load-evidence';
import { addOcrOptions, readOptionsOf, type OcrOptions } from '../evidence/ocr-options';
import { describeFragment } from '../output/citation';
import { Progress } from '../output/progress';
import { Results } from '../output/results';

export function define(command: Command): void {
  command
    .argument('<path...>', 'files and folders of evidence, or one index')
    .option('--json', 'print an array of fragments, each with its id, text and locator')
    .action(extract);
  addOcrOptions(command);
}

async function extract(paths: string[], options: OcrOptions & { json?: boolean }): Promise<void> {
  const { catalog } = await loadEvidence(paths, new Progress(), [], await readOptionsOf(options));
  const results = new Results();
  let separator = '[';
  for (const fragment of catalog) {
    results.add(options.json ? `${separator}\n${JSON.stringify(fragment)}` : describeFragment(fragment));
    separator = ',';
  }
  if (options.json) results.add('\n]\n');
  results.flush();
}
