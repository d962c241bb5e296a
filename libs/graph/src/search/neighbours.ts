import { times } from '../fixed-point';
import { WEIGHT_BITS } from '../sparse-rows';
import type { Tally } from '../tally';
import type { Postings } from './postings';

export interface Reach {
  /** How many postings may be read in all. It bounds the work in any size of case. */
  postings: number;
  /** The fixed-point share of the terms read that a fragment must hold. */
  minShare: number;
  limit: number;
}

/** The fragments that share the most of some terms, of which the rarest are read first. */
export function sharersOf(postings: Postings, terms: number[], reach: Reach, tally: Tally): number[] {
  const byRarity = terms
    .filter((term) => postings.frequency(term) > 1)
    .sort((left, right) => postings.frequency(left) - postings.frequency(right));
  let allowance = reach.postings;
  let termsRead = 0;
  for (const term of byRarity) {
    allowance -= postings.frequency(term);
    if (allowance < 0) break;
    termsRead++;
    const cells = postings.holders(term);
    for (let at = 0; at < cells.length; at++) tally.add(cells[at] >> WEIGHT_BITS, 1);
  }
  const minShared = Math.max(2, times(termsRead, reach.minShare));
  const best = tally.largest(reach.limit, (fragment) => tally.amounts[fragment] >= minShared);
  tally.clear();
  return best;
}
