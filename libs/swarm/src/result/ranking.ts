import { compareChains, fragmentsOf } from '../terrain/chain';
import type { Colony } from '../tick/colony';
import type { Weighed } from './weigh-chains';

export interface Ranked {
  fragment: number;
  /** In units of `FULL_RANK`. */
  score: number;
}

export const FULL_RANK = 2 ** 30;

/**
 * Ranks a fragment by the odds of all the chains through it. That finds the far end of a bridge, and no chain
 * can push out its own start. The starts that no agent read come last.
 */
export function rankFragments({ scorer }: Colony, chains: Weighed[]): Ranked[] {
  if (chains.length === 0) return [];
  const total = chains.reduce((sum, { odds }) => sum + odds, 0);
  const sums = new Map<number, number>();
  for (const { chain, odds } of chains) {
    for (const fragment of fragmentsOf(chain)) sums.set(fragment, (sums.get(fragment) ?? 0) + odds);
  }
  for (const { place } of scorer.starts.toSorted(compareChains)) {
    if (!sums.has(place.fragment)) sums.set(place.fragment, 0);
  }
  // The sort is stable, so of fragments whose odds round to 0 the one on the stronger chain comes first.
  return Array.from(sums, ([fragment, odds]) => ({
    fragment,
    score: Math.floor((odds / total) * FULL_RANK),
  })).sort((left, right) => right.score - left.score);
}

/**
 * Puts what the run's author kept first, and what they rejected last. A bias alone cannot promise that: every chain
 * through a favoured fragment gains it, so the neighbours of one can bury another. Scores still never rise.
 */
export function withOwnMarks({ terrain }: Colony, ranked: Ranked[]): Ranked[] {
  const { ownMarks } = terrain.guidance;
  if (ownMarks.size === 0) return ranked;
  const [kept, others, rejected] = [1, 0, -1].map((mark) =>
    ranked.filter(({ fragment }) => (ownMarks.get(fragment) ?? 0) === mark),
  );
  return [
    ...kept.map(({ fragment, score }) => ({ fragment, score: Math.max(score, others.at(0)?.score ?? 0) })),
    ...others,
    ...rejected.map(({ fragment }) => ({ fragment, score: 0 })),
  ];
}
