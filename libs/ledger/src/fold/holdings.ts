import { compareText } from '@trails/graph';
import type { Kind } from './parameters';

/** What one person has in the commons, or in the slice of it that a run read. */
export interface Holding {
  contributorId: string;
  runs: number;
  marks: number;
  amount: number;
}

/** Adds contributions up by person, the largest holding first. */
export function holdingsOf(parts: { contributorId: string; kind: Kind; amount: number }[]): Holding[] {
  const holdings = new Map<string, Holding>();
  for (const { contributorId, kind, amount } of parts) {
    const holding = holdings.get(contributorId) ?? { contributorId, runs: 0, marks: 0, amount: 0 };
    holding[kind === 'run' ? 'runs' : 'marks'] += 1;
    holding.amount += amount;
    holdings.set(contributorId, holding);
  }
  return [...holdings.values()].sort(
    (left, right) => right.amount - left.amount || compareText(left.contributorId, right.contributorId),
  );
}
