import assert from 'node:assert/strict';
import { sum } from 'simple-statistics';
import type { Question } from '../sets/question-set';

/** The most that any method may return. */
export const K = 10;

export interface Measure {
  label: string;
  /** Each question scores 0 or 1, so Wilson's interval and McNemar's test apply. */
  binary: boolean;
  /** Undefined where the question lacks the data for it. */
  score(ranking: string[], question: Question, textOf: (id: string) => string): number | undefined;
}

function againstGold(score: (ranking: string[], gold: Map<string, number>) => number): Measure['score'] {
  return (ranking, { gold }) => (gold.size === 0 ? undefined : score(ranking, gold));
}

function recall(ranking: string[], gold: Map<string, number>, depth: number): number {
  return ranking.slice(0, depth).filter((id) => gold.has(id)).length / gold.size;
}

function recallAt(depth: number): Measure {
  return {
    label: `Recall@${depth}`,
    binary: false,
    score: againstGold((ids, gold) => recall(ids, gold, depth)),
  };
}

/** The gain is the grade itself, as in trec_eval. */
function ndcg(ranking: string[], gold: Map<string, number>): number {
  const discounted = (grades: number[]): number =>
    sum(grades.slice(0, K).map((grade, rank) => grade / Math.log2(rank + 2)));
  const ideal = [...gold.values()].sort((left, right) => right - left);
  return discounted(ranking.map((id) => gold.get(id) ?? 0)) / discounted(ideal);
}

export const MEASURES = {
  recall2: recallAt(2),
  recall5: recallAt(5),
  recall10: recallAt(10),
  any5: { label: 'Any@5', binary: true, score: againstGold((ids, gold) => Number(recall(ids, gold, 5) > 0)) },
  chain5: {
    label: 'Whole chain@5',
    binary: true,
    score: againstGold((ids, gold) => Number(recall(ids, gold, 5) === 1)),
  },
  ndcg10: { label: 'NDCG@10', binary: false, score: againstGold(ndcg) },
  answer10: {
    label: 'Answer@10',
    binary: true,
    score(ranking, { answers }, textOf) {
      if (answers.length === 0) return undefined;
      const texts = ranking.map((id) => textOf(id).toLowerCase());
      return Number(answers.some((answer) => texts.some((text) => text.includes(answer.toLowerCase()))));
    },
  },
} satisfies Record<string, Measure>;
export type MeasureName = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

/** A set that lists answers is judged by them, because its qrels may be partial. */
export function headlineMeasure(questions: Question[]): MeasureName {
  return questions.length > 0 && questions.every(({ answers }) => answers.length > 0)
    ? 'answer10'
    : 'recall5';
}

/** A longer list, or one with repeats, would buy recall that the other methods cannot. */
export function assertFairRanking(method: string, ranking: string[]): void {
  assert(ranking.length <= K, `${method} returned ${ranking.length} passages, and the limit is ${K}.`);
  assert(new Set(ranking).size === ranking.length, `${method} returned a passage twice.`);
}
