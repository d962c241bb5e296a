import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TRAILS_OFF_NOISE } from '@trails/swarm';
import { Command, Option } from 'commander';
import { wholeNumber } from '../apps/cli/src/options';
import { evaluate, type EvaluationOptions } from './evaluate';
import { allMethods } from './methods/all-methods';
import { renderPlots } from './report/plots';
import { renderTables } from './report/tables';
import { listOf, runCommand } from './run-command';
import { TITLE_STYLES } from './sets/load-set';

const methods = Object.keys(allMethods({ trailsOffNoise: TRAILS_OFF_NOISE }));

async function main(
  paths: string[],
  { out, ...options }: EvaluationOptions & { out: string },
): Promise<void> {
  mkdirSync(out, { recursive: true });
  const evaluation = await evaluate(paths, options, (progress) => console.error(`${progress}...`));
  const tables = renderTables(evaluation);
  const files = {
    'report.md': tables,
    'report.json': `${JSON.stringify(evaluation, null, 2)}\n`,
    ...renderPlots(evaluation),
  };
  process.stdout.write(tables);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(out, name), content);
  console.error(`Wrote ${Object.keys(files).join(', ')} to ${out}.`);
}

runCommand(
  new Command('npm run eval --')
    .description('Measures the search against its ablations and baselines, and on planted chains.')
    .argument(
      '[path...]',
      "labelled cases (FOLDER or FOLDER=EVIDENCE), BEIR folders, or LongMemEval's JSON file",
    )
    .addOption(
      new Option('--split <name>', 'the questions to score').choices(['test', 'train']).default('test'),
    )
    .option('--titles <list>', 'kept, folded into the text, or dropped', listOf(Object.keys(TITLE_STYLES)), [
      'kept',
    ])
    .option('--methods <list>', 'the methods to run', listOf(methods), methods)
    .option('--seeds <count>', 'seeds for each stochastic method', wholeNumber(1, 100), 5)
    .option('--model <name>', 'score the cases with `local` models too, or with a model of LITELLM_BASE_URL')
    .option('--no-planted', 'skip the cases with planted chains')
    .option('--out <folder>', 'where the tables, JSON and plots go', 'eval-results')
    .action(main),
);
