import { FEATURE_NAMES, type WeightTable } from '@trails/swarm';
import { table } from '../report/markdown';
import { ALL_FEATURES, corridorExample, walkExample, type Example } from './examples';
import { fitRanking, TIERS } from './fit-ranking';
import { fitWeights, isOfModel, surpriseOf, type Freedom } from './fit-weights';
import type { Lesson } from './lessons';
import { unfitted } from './train';

/** The fit starts from the weights that had the feature, so a few passes do. */
const REFIT_EPOCHS = 2;

/**
 * For each feature, how much more surprised the engine is at the right passages without it, in thousandths
 * of a bit, on each case when that case is left out of the fit, and on the other sets together.
 */
export function ablationTable(lessons: Lesson[], judged: Lesson[], seed: string): string {
  const cases = [
    ...new Set(
      lessons
        .filter(({ isOfCase, question }) => isOfCase && question.pieces.length > 0)
        .map(({ set }) => set),
    ),
  ];
  const isHeldOut = [
    ...cases.map((name) => (lesson: Lesson) => lesson.set === name),
    ({ isOfCase, request }: Lesson) => !isOfCase && request.question.length % 3 === 0,
  ];
  const keywords = fitRanking(lessons, unfitted(), TIERS.keywords, seed);
  const tiers = [{ used: lessons, fit: keywords, isFree: TIERS.keywords }];
  if (judged.length > 0)
    tiers.push({ used: judged, fit: fitRanking(judged, keywords, TIERS.judged, seed), isFree: TIERS.judged });
  const rows = tiers.flatMap(({ used, fit, isFree }, tier) =>
    [walkExample, corridorExample].flatMap((exampleOf) => {
      const examples = used
        .filter(({ question }) => question.pieces.length > 0)
        .map((lesson) => exampleOf(lesson, fit.without(lesson)));
      const stage = ALL_FEATURES.filter(
        (name) => FEATURE_NAMES.corridor.includes(name) === (exampleOf === corridorExample),
      );
      const features = stage.filter((name) => isOfModel(name) === tier > 0);
      const isInStage: Freedom = (feature, trait) => stage.includes(feature) && isFree(feature, trait);
      const from = tier > 0 ? keywords.all.features : {};
      const costs = isHeldOut.map((test) =>
        costsOf(features, examples, ({ lesson }) => test(lesson), from, isInStage, seed),
      );
      return features.map((name, at) => [
        `\`${name}\``,
        ...costs.map((column) => (1000 * column[at]).toFixed(0)),
      ]);
    }),
  );
  return table(['Feature', ...cases, 'Other sets'], rows);
}

function costsOf(
  features: string[],
  examples: Example[],
  isHeldOut: (example: Example) => boolean,
  from: WeightTable,
  isFree: Freedom,
  seed: string,
): number[] {
  const [held, used] = [examples.filter(isHeldOut), examples.filter((example) => !isHeldOut(example))];
  const whole = fitWeights(used, from, isFree, seed);
  const surpriseWithout = (left?: string): number => {
    const isKept: Freedom = (feature, trait) => feature !== left && isFree(feature, trait);
    return surpriseOf(
      held,
      fitWeights(used, { ...whole, [left ?? '']: undefined }, isKept, seed, REFIT_EPOCHS),
    );
  };
  const withAll = surpriseWithout();
  return features.map((feature) => surpriseWithout(feature) - withAll);
}
