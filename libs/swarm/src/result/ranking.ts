import { halved, ratio, times } from '@trails/graph';
import type { Chain } from '../terrain/chain';
import { ownWorth, type Place } from '../terrain/terrain';
import type { Colony } from '../tick/colony';

export interface Ranked {
  fragment: number;
  /** Fixed-point. */
  score: number;
}

/** Ranks every fragment that was read by the weight of the chains through it. `chains` is best first. */
export function rankFragments({ terrain }: Colony, chains: Chain[]): Ranked[] {
  const { halfLife, ownRelevance, rankByChain } = terrain.parameters;
  const masses = new Map<Place, number>(chains.length > 0 ? terrain.starts.map((place) => [place, 0]) : []);
  let total = 0;
  for (const chain of chains) {
    const mass = halved(chains[0].score - chain.score, halfLife);
    total += mass;
    for (let step: Chain | null = chain; step; step = step.previous) {
      masses.set(step.place, (masses.get(step.place) ?? 0) + mass);
    }
  }
  return Array.from(masses, ([place, mass]) => ({
    fragment: place.fragment,
    score: rankByChain ? ratio(mass, total) + times(ownWorth(place), ownRelevance) : ownWorth(place),
  })).sort((left, right) => right.score - left.score || left.fragment - right.fragment);
}
