import { halved, ONE, times } from '@trails/graph';
import type { Chain } from '../terrain/chain';
import { ownWorth, type Place } from '../terrain/place';
import type { Terrain } from '../terrain/terrain';

export interface Ranked {
  fragment: number;
  /** In units of `FULL_RANK`. */
  score: number;
}

export const FULL_RANK = 2 ** 30;

/**
 * Ranks the starts and every fragment that was read. A fragment gets the weight of the chains that end at
 * it, which finds the far end of a bridge; and that of its own worth, for when one passage is the answer.
 */
export function rankFragments({ parameters, starts }: Terrain, chains: Chain[]): Ranked[] {
  if (chains.length === 0) return [];
  const { rankHalfLife, rankByChain, ownRankWeight } = parameters;
  const worths = new Map(
    [...starts, ...chains.map(({ place }) => place)].map((place) => [place, ownWorth(place)]),
  );
  const counted = rankByChain ? chains : [];
  for (const { previous, place, anchor } of counted)
    if (!previous) worths.set(place, ownWorth(place) + times(anchor, ONE + place.doubt));
  const top = Math.max(...worths.values(), ...counted.map(({ promise }) => promise));
  const weightOf = (score: number): number => halved(Math.max(0, top - score), rankHalfLife);

  const reached = new Map<Place, { best: number; sum: number }>();
  for (const { place, promise } of counted) {
    const { best = 0, sum = 0 } = reached.get(place) ?? {};
    reached.set(place, { best: Math.max(best, weightOf(promise)), sum: sum + weightOf(promise) });
  }
  return Array.from(worths, ([place, worth]) => {
    // Chains to one fragment are seldom independent, so all but the best count for half.
    const { best = 0, sum = 0 } = reached.get(place) ?? {};
    const score = Math.floor((best + sum) / 2) + ownRankWeight * weightOf(worth);
    // A chain of marked fragments can lead by so much that all other weights round to 0.
    return { fragment: place.fragment, score, order: score > 0 ? score : worth - top };
  }).sort((left, right) => right.order - left.order || left.fragment - right.fragment);
}
