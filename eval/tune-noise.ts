import { mean } from 'simple-statistics';
import { walkMethod, walkVariants } from './methods/walks';
import { scoreSet } from './score-set';
import { headlineMeasure } from './scoring/measures';
import { meanOverSeeds } from './scoring/summary';
import { assertDisjoint, type QuestionSet, questionsOf } from './sets/question-set';

const NOISES = [500, 1500, 3000, 6000, 10_000, 15_000, 25_000, 40_000];
const SEEDS = ['tune-1', 'tune-2'];

export interface NoiseTuning {
  sets: string[];
  trials: { noise: number; mean: number }[];
  best: number;
}

/** With no trails, only noise keeps agents apart, so the ablation gets the amount that suits it best. */
export async function tuneTrailsOffNoise(tuning: QuestionSet[], scored: QuestionSet[]): Promise<NoiseTuning> {
  assertDisjoint('tuning', tuning.flatMap(questionsOf), scored.flatMap(questionsOf));
  const methods = Object.fromEntries(
    NOISES.map((noise) => [noise, walkMethod(walkVariants(noise)['trails-off'])]),
  );
  const values = NOISES.map((): number[] => []);
  for (const set of tuning) {
    const scores = await scoreSet(set, methods, SEEDS);
    const measure = headlineMeasure(questionsOf(set));
    NOISES.forEach((noise, index) => values[index].push(...meanOverSeeds(scores[noise][measure])));
  }
  const trials = NOISES.map((noise, index) => ({ noise, mean: mean(values[index]) }));
  const best = trials.reduce((leader, trial) => (trial.mean > leader.mean ? trial : leader)).noise;
  return { sets: tuning.map(({ name }) => name), trials, best };
}
