import type { Command } from 'commander';
import { loadEvidence } from '../evidence/load-evidence';
import { citation } from '../output/citation';
import { Progress } from '../output/progress';
import { printable, wrap } from '../output/text';

export function define(command: Command): void {
  command
    .argument('<path...>', 'files and folders of evidence')
    .option('--json', 'print an array of fragments, each with its id, text and locator')
    .action(extract);
}

async function extract(paths: string[], options: { json?: boolean }): Promise<void> {
  const { catalog } = await loadEvidence(paths, new Progress());
  const fragments = catalog.all();
  // One fragment at a time, because a large case is longer than a string may be.
  for (const [index, fragment] of fragments.entries()) {
    process.stdout.write(
      options.json
        ? `${index === 0 ? '[' : ','}\n${JSON.stringify(fragment)}`
        : printable(`${citation(fragment)}  [${fragment.id}]\n${wrap(fragment.text, '  ')}\n\n`),
    );
  }
  if (options.json) process.stdout.write('\n]\n');
}
