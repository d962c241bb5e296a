import { mean } from 'simple-statistics';
import { times } from '../random';
import { type Interval, pairedBootstrap } from '../scoring/statistics';
import { DataError, type Split } from '../sets/question-set';
import { afterManyRuns, inHalfTheTicks, type Scores } from './repeats';
import { CONDITION_NAMES, type ConditionName, type Observation, playStream } from './stream';
import type { Stream } from './tasks';

const STRETCHES = 5;

export interface CommonsOptions {
  split: Split;
  orders: number;
  runs: number;
}

/** Recall@5 cold, and what the commons adds to it on the same questions. */
export interface Gain {
  cold: number;
  difference: number;
  interval: Interval;
}

export type Gains = Record<ConditionName, Gain>;

export interface SetResult {
  name: string;
  streamLength: number;
  scoredCount: number;
  whole: Gains;
  secondHalf: Gains;
  /** For each fifth of the stream. */
  stretches: Gains[];
  afterManyRuns: Gain;
  reworded: { warmInHalf: Gain; coldInHalf: Gain; reviewedInHalf: Gain };
}

export function measureSet(set: Stream, { orders, runs }: CommonsOptions): SetResult {
  const { name, graph, stream, scored } = set;
  const scoredIds = new Set(scored.map(({ id }) => id));
  const observations = times(orders, (order) => playStream(graph, stream, String(order + 1)))
    .flat()
    .filter(({ questionId }) => scoredIds.has(questionId));
  const between = (from: number, to: number): Gains =>
    gainsOf(observations.filter(({ place }) => place >= from && place < to));
  const { cold, coldInHalf, warm, reviewed } = inHalfTheTicks(graph, scored);
  return {
    name,
    streamLength: stream.length,
    scoredCount: scored.length,
    whole: between(0, 1),
    secondHalf: between(0.5, 1),
    stretches: times(STRETCHES, (stretch) => between(stretch / STRETCHES, (stretch + 1) / STRETCHES)),
    afterManyRuns: gainOf(afterManyRuns(set, runs)),
    reworded: {
      coldInHalf: gainOf({ cold, warm: coldInHalf }),
      warmInHalf: gainOf({ cold, warm }),
      reviewedInHalf: gainOf({ cold, warm: reviewed }),
    },
  };
}

function gainOf({ cold, warm }: Scores): Gain {
  if (cold.length === 0)
    throw new DataError('Part of the stream has no scored question. Use more questions or orders.');
  const { difference, interval } = pairedBootstrap(warm, cold);
  return { cold: mean(cold), difference, interval };
}

/** A question's orders are not independent, so they are averaged first, and the questions resampled. */
function gainsOf(observations: Observation[]): Gains {
  const byQuestion = new Map<string, Observation[]>();
  for (const seen of observations)
    byQuestion.set(seen.questionId, [...(byQuestion.get(seen.questionId) ?? []), seen]);
  const means = (score: (seen: Observation) => number): number[] =>
    Array.from(byQuestion.values(), (group) => mean(group.map(score)));
  const cold = means((seen) => seen.cold);
  return Object.fromEntries(
    CONDITION_NAMES.map((name) => [name, gainOf({ cold, warm: means(({ warm }) => warm[name]) })]),
  ) as Gains;
}
