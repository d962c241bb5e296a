import type { Scorer } from '../scoring/promise';
import type { Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';
import { Frontier } from './frontier';
import { seedNumber } from './lots';
import { Trails } from './trails';

export const FRAMINGS = 3;

/** All that changes during a run. Agents only read it; the reducer alone writes it. */
export interface Colony {
  readonly terrain: Terrain;
  readonly scorer: Scorer;
  readonly seed: number;
  /** How many ticks have been reduced. */
  tick: number;
  /** The promise of the best start, whatever the commons says. */
  readonly bestPromise: number;
  readonly trails: Trails;
  /** By agent. With trails on they all see the same one; with trails off each has its own. */
  readonly frontiers: Frontier[];
  /** Every chain that some agent has walked, and the tick in which it first was. */
  readonly walked: Map<Chain, number>;
}

export function createColony(scorer: Scorer): Colony {
  const { terrain, starts } = scorer;
  const { parameters } = terrain;
  const shared = new Frontier(starts, parameters.openOptions);
  return {
    terrain,
    scorer,
    seed: seedNumber(terrain.manifest.seed),
    tick: 0,
    bestPromise: Math.max(...starts.map(({ promise, commons }) => promise - commons)),
    trails: new Trails(parameters),
    frontiers: Array.from({ length: parameters.agents }, () =>
      parameters.trails ? shared : new Frontier(starts, parameters.openOptions),
    ),
    walked: new Map(),
  };
}

/** A lone agent takes the framings in turn. */
export function framingOf(colony: Colony, agent: number): number {
  return (colony.terrain.parameters.agents < FRAMINGS ? colony.tick : agent) % FRAMINGS;
}
