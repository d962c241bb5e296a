import { halved, log2, ONE, ratio, times } from '@trails/graph';

/** Scores are logarithms of odds: this much more doubles them. */
export const DOUBLING = 1000;

const FULL_ODDS_BITS = 30;
/** Keeps a sum of thousands of odds within 32 bits. */
const SUM_SHIFT = 12;

/** The odds of a score that is so far behind the best, where the best has 2^30. */
export function oddsBehind(distance: number): number {
  return halved(Math.max(0, distance), DOUBLING);
}

/** The score whose odds are those of all these together. */
export function together(scores: number[]): number {
  const best = Math.max(...scores);
  let odds = 0;
  for (const score of scores) odds += oddsBehind(best - score) >> SUM_SHIFT;
  return best + times(log2(odds) - (FULL_ODDS_BITS - SUM_SHIFT) * ONE, DOUBLING);
}

/** The fixed-point share of a score that is so far behind the whole. */
export function shareBehind(distance: number): number {
  return ratio(oddsBehind(distance), oddsBehind(0));
}

/** Log-odds as a fixed-point chance. */
export function chanceOf(score: number): number {
  const [lesser, whole] = [oddsBehind(Math.abs(score)), oddsBehind(0)];
  return ratio(score < 0 ? lesser : whole, lesser + whole);
}
