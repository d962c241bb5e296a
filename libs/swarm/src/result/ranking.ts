import { halved } from '@trails/graph';
import type { Chain } from '../terrain/chain';
import { ownWorth, type Place, type Terrain } from '../terrain/terrain';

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
  const { rankHalfLife, rankByChain, ownRankOffset } = parameters;
  const places = new Set([...starts, ...chains.map(({ place }) => place)]);
  let top = -Infinity;
  for (const place of places) top = Math.max(top, ownWorth(place));
  for (const { promise } of chains) top = Math.max(top, promise);
  const weightOf = (score: number): number => halved(Math.max(0, top - score), rankHalfLife);

  const reached = new Map<Place, { best: number; sum: number }>();
  for (const { place, promise } of rankByChain ? chains : []) {
    const { best = 0, sum = 0 } = reached.get(place) ?? {};
    reached.set(place, { best: Math.max(best, weightOf(promise)), sum: sum + weightOf(promise) });
  }
  return Array.from(places, (place) => {
    // Chains to one fragment are seldom independent, so all but the best count for half.
    const { best = 0, sum = 0 } = reached.get(place) ?? {};
    return {
      fragment: place.fragment,
      score: Math.floor((best + sum) / 2) + weightOf(ownWorth(place) + ownRankOffset),
    };
  }).sort((left, right) => right.score - left.score || left.fragment - right.fragment);
}
