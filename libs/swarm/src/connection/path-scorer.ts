import { SHARED_NAME, SHARED_SURNAME, statedEdge } from '@trails/graph';
import { Scorer } from '../scoring/promise';
import type { Weights } from '../scoring/weights';
import { Chain, passesThrough, stepsOf } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';
import {
  type Connection,
  GOAL,
  leastCosts,
  MOST_STEPS,
  ORIGIN,
  type PinnedTie,
  STEP_COST,
  type TiePassage,
  weakness,
} from './connection';

const FACTORS = ['step', 'tie', 'goBetween', 'wayLeft'];

export interface Crossing {
  tie: PinnedTie;
  passage: TiePassage;
}

/**
 * Scores a run between two entities. A chain's fragments each show one tie, and are linked by the entity that one
 * tie leads to and the next leaves. Its promise is that of the best whole path that it can still become.
 */
export class PathScorer extends Scorer {
  override readonly starts: Chain[];
  private readonly crossings = new Map<Chain, Crossing>();
  private readonly ties: PinnedTie[];
  private readonly waysLeft: number[];

  constructor(
    terrain: Terrain,
    weights: Weights,
    readonly connection: Connection,
  ) {
    super(terrain, weights);
    this.ties = connection.ties.flatMap((tie) => {
      const passages = tie.passages.filter(({ fragmentId }) => {
        const fragment = terrain.graph.indexOf(fragmentId);
        return fragment >= 0 && terrain.allows(fragment);
      });
      return passages.length > 0 ? { ...tie, passages } : [];
    });
    this.waysLeft = leastCosts({ ...connection, ties: this.ties }, 'to-goal');
    this.starts = this.cross(null);
  }

  crossingOf(chain: Chain): Crossing {
    return this.crossings.get(chain)!;
  }

  arrives(chain: Chain): boolean {
    return this.crossingOf(chain).tie.to === GOAL;
  }

  override extensionsOf(chain: Chain): Chain[] {
    return (chain.extensions ??= this.arrives(chain) || chain.length >= MOST_STEPS ? [] : this.cross(chain));
  }

  override factorsOf({ features }: Chain): { names: string[]; parts: number[] } {
    return { names: FACTORS, parts: [...features] };
  }

  private cross(previous: Chain | null): Chain[] {
    const { graph } = this.terrain;
    const passed = [
      ORIGIN,
      ...(previous ? stepsOf(previous) : []).map((step) => this.crossingOf(step).tie.to),
    ];
    const from = passed[passed.length - 1];
    return this.ties.flatMap((tie) => {
      if (tie.from !== from || passed.includes(tie.to) || this.waysLeft[tie.to] === Infinity) return [];
      // A passage that names three is the tie between the outer two, and no path through the third.
      const passage = tie.passages.find(
        ({ fragmentId }) => !previous || !passesThrough(previous, graph.indexOf(fragmentId)),
      );
      return passage ? this.step(previous, { tie, passage }) : [];
    });
  }

  private step(previous: Chain | null, crossing: Crossing): Chain {
    const { terrain, waysLeft } = this;
    const { entities } = this.connection;
    const { tie, passage } = crossing;
    const fragment = terrain.graph.indexOf(passage.fragmentId);
    const { label } = entities[tie.from];
    const [type, reason] =
      passage.kind === 'same-surname'
        ? [SHARED_SURNAME, `shares a surname with ${label}`]
        : [SHARED_NAME, `goes on from ${label}`];
    const chain = new Chain(
      previous,
      previous && statedEdge(fragment, type, tie.strength, reason),
      terrain.place(fragment),
    );
    const wayLeft = (previous ? waysLeft[tie.from] : 0) - waysLeft[tie.to];
    chain.features = [-STEP_COST, 0 - weakness(tie.strength), 0 - entities[tie.to].toll, wayLeft];
    chain.score = chain.features.reduce((sum, part) => sum + part);
    chain.promise = (previous?.promise ?? 0) + chain.score;
    this.crossings.set(chain, crossing);
    return chain;
  }
}
