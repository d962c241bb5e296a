import type { EntityRef, TieKind } from '@trails/contracts';
import { log2, ONE } from '@trails/graph';
import { DOUBLING } from '../scoring/odds';

/** A passage that shows a tie, and the words in it that do. */
export interface TiePassage {
  fragmentId: string;
  start: number;
  end: number;
  kind: TieKind;
  isReversed: boolean;
  /** The words of a drawn relation. */
  relation?: string;
}

export interface PinnedTie {
  /** Indexes into `entities`. A tie is walked one way only. */
  from: number;
  to: number;
  /** Fixed-point. */
  strength: number;
  /** The most telling first. */
  passages: TiePassage[];
}

/**
 * The bounded part of the link chart that a run between two entities walks. Like a model's judgements, it is read
 * before the walk and pinned, so the run stays the same when entities are retyped, hidden or better recognised.
 */
export interface Connection {
  /** The two ends are first. `toll` is what a path loses by going through one. */
  entities: (EntityRef & { toll: number })[];
  ties: PinnedTie[];
}

export const [ORIGIN, GOAL] = [0, 1];
export const MOST_STEPS = 6;
/** What every step loses, so that of two paths with ties alike the shorter wins. */
export const STEP_COST = DOUBLING;

/** A tie of half the strength halves the odds. */
export function weakness(strength: number): number {
  return Math.trunc(((log2(ONE) - log2(Math.max(1, strength))) * DOUBLING) / ONE);
}

export function costOf({ entities }: Connection, { to, strength }: PinnedTie): number {
  return STEP_COST + weakness(strength) + entities[to].toll;
}

/** For each entity, the least that a path from the origin to it costs, or one from it to the goal. */
export function leastCosts(connection: Connection, way: 'from-origin' | 'to-goal'): number[] {
  const costs = connection.entities.map(() => Infinity);
  costs[way === 'to-goal' ? GOAL : ORIGIN] = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    for (const tie of connection.ties) {
      const [near, far] = way === 'to-goal' ? [tie.to, tie.from] : [tie.from, tie.to];
      costs[far] = Math.min(costs[far], costs[near] + costOf(connection, tie));
    }
  }
  return costs;
}
