import { FEATURE_NAMES, type Weights, type WeightTable } from '@trails/swarm';
import { Random, times } from '../random';
import { corridorExample, walkExample, type Example } from './examples';
import { fitWeights, isOfModel, type Freedom } from './fit-weights';
import type { Lesson } from './lessons';

/** Weights fitted on all lessons, and for each lesson weights that never saw it. */
export interface Fit {
  all: Weights;
  without: (lesson: Lesson) => Weights;
}

const FOLDS = 4;

/** What keywords decide is fitted first. What a model's judgements change of that is fitted after, on its own. */
export const TIERS = {
  keywords: (feature, trait) => trait !== 'judged' && !isOfModel(feature),
  judged: (feature, trait) => trait === 'judged' || (isOfModel(feature) && trait !== 'any'),
} satisfies Record<string, Freedom>;

/** A question that is learned in two forms stays in one fold. */
function foldOf({ request }: Lesson, seed: string): number {
  return new Random(`${seed} ${request.question}`).integer(0, FOLDS - 1);
}

/** Fits the starts and steps, then the corridors on what those walk in questions that they have not seen. */
export function fitRanking(lessons: Lesson[], from: Fit, isFree: Freedom, seed: string): Fit {
  const answerable = lessons.filter(({ question }) => question.pieces.length > 0);
  const isOfCorridor = (feature: string): boolean => FEATURE_NAMES.corridor.includes(feature);
  const walking = fitByFolds(
    answerable.map((lesson) => walkExample(lesson, from.all)),
    from,
    (feature, trait) => isFree(feature, trait) && !isOfCorridor(feature),
    seed,
  );
  return fitByFolds(
    answerable.map((lesson) => corridorExample(lesson, walking.without(lesson))),
    walking,
    (feature, trait) => isFree(feature, trait) && isOfCorridor(feature),
    seed,
  );
}

function fitByFolds(examples: Example[], from: Fit, isFree: Freedom, seed: string): Fit {
  const folds = examples.map(({ lesson }) => foldOf(lesson, seed));
  const refit = (start: Weights, used: Example[]): Weights => {
    const features: WeightTable = fitWeights(used, start.features, isFree, seed);
    return { ...start, features };
  };
  const heldOut = times(FOLDS, (fold) =>
    refit(
      from.without(examples[Math.max(0, folds.indexOf(fold))].lesson),
      examples.filter((_, at) => folds[at] !== fold),
    ),
  );
  return { all: refit(from.all, examples), without: (lesson) => heldOut[foldOf(lesson, seed)] };
}
