import { mean } from 'simple-statistics';
import { times } from '../random';
import { type Interval, pairedBootstrap } from '../scoring/statistics';
import { IndexedCorpus } from '../sets/indexed-corpus';
import { loadSet } from '../sets/load-set';
import { DataError, onlyHaystack, type Question, type Split } from '../sets/question-set';
import { afterManyRuns, inHalfTheTicks, type Scores } from './repeats';
import { CONDITION_NAMES, type ConditionName, type Observation, playStream } from './stream';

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
  reworded: { warmInHalf: Gain; coldInHalf: Gain };
}

export interface Stream {
  name: string;
  corpus: IndexedCorpus;
  stream: Question[];
  scored: Question[];
}

/** When the test split is scored, train questions join the stream as the team's other work. Never the reverse. */
export async function loadStream(path: string, split: Split): Promise<Stream> {
  const set = await loadSet(path, split);
  const { records, questions } = onlyHaystack(set);
  const others = split === 'test' ? ((await loadSet(path, 'train')).haystacks.at(0)?.questions ?? []) : [];
  // A question that came twice would be scored on marks made from its own labels.
  const texts = new Set<string>();
  const isNew = ({ text, gold }: Question): boolean => {
    const words = text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim();
    return gold.size > 0 && !texts.has(words) && !!texts.add(words);
  };
  const scored = questions.filter(isNew);
  if (scored.length === 0) throw new DataError(`${path} has no ${split} questions with relevant passages.`);
  const corpus = await IndexedCorpus.of(records);
  return { name: set.name, corpus, scored, stream: [...scored, ...others.filter(isNew)] };
}

export function measureSet(set: Stream, { orders, runs }: CommonsOptions): SetResult {
  const { name, corpus, stream, scored } = set;
  const scoredIds = new Set(scored.map(({ id }) => id));
  const observations = times(orders, (order) => playStream(corpus, stream, String(order + 1)))
    .flat()
    .filter(({ questionId }) => scoredIds.has(questionId));
  const between = (from: number, to: number): Gains =>
    gainsOf(observations.filter(({ place }) => place >= from && place < to));
  const { coldInHalf, ...reworded } = inHalfTheTicks(corpus, scored);
  return {
    name,
    streamLength: stream.length,
    scoredCount: scored.length,
    whole: between(0, 1),
    secondHalf: between(0.5, 1),
    stretches: times(STRETCHES, (stretch) => between(stretch / STRETCHES, (stretch + 1) / STRETCHES)),
    afterManyRuns: gainOf(afterManyRuns(corpus, set, runs)),
    reworded: { warmInHalf: gainOf(reworded), coldInHalf: gainOf({ cold: reworded.cold, warm: coldInHalf }) },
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
