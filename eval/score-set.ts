import assert from 'node:assert/strict';
import type { Method } from './methods/method';
import {
  assertFairRanking,
  headlineMeasure,
  MEASURE_NAMES,
  type MeasureName,
  MEASURES,
} from './scoring/measures';
import { type Scores, summarise, type Summary } from './scoring/summary';
import { IndexedCorpus } from './sets/indexed-corpus';
import { type Haystack, type Question, type QuestionSet, questionsOf } from './sets/question-set';

export type MethodScores = Record<MeasureName, Scores>;

export interface SetResult {
  name: string;
  passageCount: number;
  questionCount: number;
  headline: MeasureName;
  /** By method, then by measure. What is absent was not run. */
  methods: Record<string, Partial<Record<MeasureName, Summary>>>;
}

export type Scorer = (measure: MeasureName, ranking: string[], question: Question) => number | undefined;

export function scorerFor({ records }: Haystack): Scorer {
  const texts = new Map(records.map(({ _id, title = '', text }) => [_id, `${title} ${text}`]));
  return (measure, ranking, question) =>
    MEASURES[measure].score(ranking, question, (id) => texts.get(id) ?? '');
}

/** Runs each method on each haystack in turn, so that only one graph is held at a time. */
export async function scoreSet(
  set: QuestionSet,
  methods: Record<string, Method>,
  seeds: string[],
): Promise<Record<string, MethodScores>> {
  const scores: Record<string, MethodScores> = {};
  for (const haystack of set.haystacks) {
    const corpus = await IndexedCorpus.of(haystack.records);
    const queries = haystack.questions.map(({ id, text }) => ({ id, text }));
    const score = scorerFor(haystack);
    for (const [name, { rank, stochastic }] of Object.entries(methods)) {
      scores[name] ??= Object.fromEntries(MEASURE_NAMES.map((each) => [each, [] as Scores])) as MethodScores;
      for (const [seedIndex, seed] of seeds.slice(0, stochastic ? undefined : 1).entries()) {
        const rankings = await rank(corpus, queries, seed);
        assert.equal(rankings.length, queries.length, `${name} did not answer every question.`);
        for (const ranking of rankings) assertFairRanking(name, ranking);
        for (const measure of MEASURE_NAMES) {
          const values = haystack.questions.flatMap((each, at) => score(measure, rankings[at], each) ?? []);
          (scores[name][measure][seedIndex] ??= []).push(...values);
        }
      }
    }
  }
  return scores;
}

export function summariseSet(set: QuestionSet, scores: Record<string, MethodScores>): SetResult {
  const summariesOf = (name: string): SetResult['methods'][string] =>
    Object.fromEntries(
      MEASURE_NAMES.filter((measure) => scores[name][measure][0].length > 0).map((measure) => [
        measure,
        summarise(measure, scores[name][measure], name === 'swarm' ? undefined : scores.swarm?.[measure]),
      ]),
    );
  return {
    name: set.name,
    passageCount: set.haystacks.reduce((count, { records }) => count + records.length, 0),
    questionCount: questionsOf(set).length,
    headline: headlineMeasure(questionsOf(set)),
    methods: Object.fromEntries(Object.keys(scores).map((name) => [name, summariesOf(name)])),
  };
}
