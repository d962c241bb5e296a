import type { Contrary, Stance } from '@trails/contracts';
import { sum } from 'simple-statistics';

/** What a data set's authors say of passages, for one claim. */
export type Labels = Map<string, 'supports' | 'refutes' | 'neutral'>;

/** What one run said of passages, under the data set's ids. */
export interface StanceOutcome {
  labels: Labels;
  stances: Map<string, Stance>;
  /** What it showed as against the claim itself. */
  shown: Map<string, Contrary['kind']>;
}

export interface StanceFigures {
  /** Among the passages that the authors labelled. */
  precision: number;
  /** Every passage that they did not label counts as wrong. */
  strictPrecision: number;
  /** A passage that was never judged counts as missed. */
  recall: number;
}

export function stanceFigures(
  outcomes: StanceOutcome[],
  stance: Stance,
  label: 'supports' | 'refutes',
): StanceFigures {
  const given = outcomes.flatMap(({ labels, stances }) =>
    [...stances].filter(([, each]) => each === stance).map(([id]) => labels.get(id)),
  );
  const right = given.filter((each) => each === label).length;
  const wanted = sum(
    outcomes.map(({ labels }) => [...labels.values()].filter((each) => each === label).length),
  );
  return {
    precision: right / given.filter(Boolean).length,
    strictPrecision: right / given.length,
    recall: right / wanted,
  };
}

export function hasBothSides({ labels }: StanceOutcome): boolean {
  const sides = new Set(labels.values());
  return sides.has('supports') && sides.has('refutes');
}

/** Whether a passage that the authors call refuting was shown, under one of these kinds. */
export function showsRefutation({ labels, shown }: StanceOutcome, kinds: Contrary['kind'][]): boolean {
  return [...shown].some(([id, kind]) => kinds.includes(kind) && labels.get(id) === 'refutes');
}
