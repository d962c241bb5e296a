import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '../../apps/cli/src/options';
import { runCommand } from '../run-command';
import { type CommonsOptions, measureSet, type SetResult } from './measure-set';
import { renderPlot, renderTables } from './report';
import { loadStream } from './tasks';

async function main(paths: string[], { out, ...options }: CommonsOptions & { out: string }): Promise<void> {
  mkdirSync(out, { recursive: true });
  const results: SetResult[] = [];
  for (const path of paths) {
    console.error(`${path}...`);
    results.push(measureSet(await loadStream(path, options.split), options));
  }
  const files = {
    'commons.md': renderTables(results, options),
    'commons.json': `${JSON.stringify({ options, results }, null, 2)}\n`,
    'commons.svg': renderPlot(results),
  };
  process.stdout.write(files['commons.md']);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(out, name), content);
  console.error(`Wrote ${Object.keys(files).join(', ')} to ${out}.`);
}

runCommand(
  new Command('npm run eval:commons --')
    .description('Measures what the commons adds to recall, as questions arrive from several analysts.')
    .argument('<path...>', 'BEIR folders, or labelled cases as FOLDER or FOLDER=EVIDENCE')
    .addOption(
      new Option('--split <name>', 'the questions to score').choices(['test', 'train']).default('test'),
    )
    .option('--orders <count>', 'seeded orders of the stream', wholeNumber(1, 100), 5)
    .option('--runs <count>', 'runs in the long history', wholeNumber(0, 1_000_000), 10_000)
    .option('--out <folder>', 'where the tables, JSON and plot go', 'eval-results')
    .action(main),
);
