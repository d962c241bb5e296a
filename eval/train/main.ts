import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FITTED_WEIGHTS, type Weights } from '@trails/swarm';
import { Command } from 'commander';
import { format, resolveConfig } from 'prettier';
import { runCommand } from '../run-command';
import { ablationTable } from './ablation';
import { withAnswersRemoved } from './answers-removed';
import { heldOutTables } from './held-out';
import { loadLessons } from './lessons';
import { judgeLessons, trainJudged, trainKeywords } from './train';

interface TrainingOptions {
  seed: string;
  models: boolean;
  ablate?: boolean;
  out: string;
}

const WEIGHTS_FILE = join(__dirname, '../../../libs/swarm/src/scoring/fitted-weights.json');

async function main(paths: string[], { seed, models, ablate, out }: TrainingOptions): Promise<void> {
  const written = await loadLessons(paths);
  const lessons = [...written, ...withAnswersRemoved(written)];
  if (ablate) return console.log(ablationTable(lessons, models ? await judgeLessons(lessons) : [], seed));
  console.error(`Fitting on ${lessons.length} questions...`);
  const keywords = trainKeywords(lessons, seed);
  console.log(heldOutTables('Keywords', lessons, keywords));
  let weights: Weights = { ...keywords.all, judged: FITTED_WEIGHTS.judged };
  if (models) {
    const judged = await judgeLessons(lessons);
    const fit = trainJudged(judged, keywords, seed);
    console.log(heldOutTables('On-device', judged, fit));
    weights = fit.all;
  }
  writeFileSync(
    out,
    await format(JSON.stringify(weights), { ...(await resolveConfig(WEIGHTS_FILE)), parser: 'json' }),
  );
  console.error(`Wrote ${out}.`);
}

runCommand(
  new Command('npm run train --')
    .description("Fits the engine's weights and its confidence, on train splits only.")
    .argument('[path...]', 'labelled cases (FOLDER or FOLDER=EVIDENCE) and BEIR folders')
    .option('--seed <text>', 'the same seed and data give the same weights', '1')
    .option('--no-models', "leave the weights of a model's judgements at 0, which is far quicker")
    .option('--ablate', 'print what each feature is worth on a case left out of the fit, and write nothing')
    .option('--out <file>', 'where the weights go', WEIGHTS_FILE)
    .action(main),
);
