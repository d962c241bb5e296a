import { CONTRADICTS, type Edge } from '@trails/graph';
import { mix } from './mix';
import type { Place } from './place';
import type { Holds } from './question';

/** The factors of a step that people give, and no fit decides. */
export const GIVEN_FACTORS = ['reliability', 'commons', 'phrase'] as const;

const NO_FEATURES: readonly number[] = [];

/** A path from a start, held by its last step. Chains that begin alike share their earlier steps. */
export class Chain {
  /** What was measured of the last step, in the order of `START_FEATURES` or `STEP_FEATURES`. */
  features = NO_FEATURES;
  /** What the analysts' ratings, marks and quotation marks add to the last step. */
  reliability = 0;
  commons = 0;
  phrase = 0;
  /** The last step's score: its weighted features, and those three. */
  score = 0;
  /** How likely the chain is to begin the right one, as a logarithm. Only `scoring/promise.ts` sets it. */
  promise = 0;
  readonly length: number;
  /** A hash of the path, for drawing lots. */
  readonly key: number;
  /** Filled by `extensionsOf`. */
  extensions: Chain[] | null = null;
  private cachedHolds: Holds | null = null;

  constructor(
    readonly previous: Chain | null,
    /** The link from the previous step; null at a start. */
    readonly edge: Edge | null,
    readonly place: Place,
  ) {
    this.length = (previous?.length ?? 0) + 1;
    this.key = mix(previous?.key ?? 0, place.fragment);
  }

  /** Its last step disputes the one before. Such a chain is followed no further. */
  get contrary(): boolean {
    return this.edge?.type === CONTRADICTS;
  }

  /** The strongest hold that any of its fragments has on each keyword. */
  get holds(): Holds {
    const { previous, place } = this;
    return (this.cachedHolds ??=
      previous?.holds.map((hold, at) => Math.max(hold, place.holds[at])) ?? place.holds);
  }
}

/** The chain's steps from its start on, each as the chain that ends there. */
export function stepsOf(chain: Chain): Chain[] {
  const steps: Chain[] = [];
  for (let step: Chain | null = chain; step; step = step.previous) steps.push(step);
  return steps.reverse();
}

export function fragmentsOf(chain: Chain): number[] {
  return stepsOf(chain).map(({ place }) => place.fragment);
}

export function passesThrough(chain: Chain, fragment: number): boolean {
  for (let step: Chain | null = chain; step; step = step.previous) {
    if (step.place.fragment === fragment) return true;
  }
  return false;
}

/** What the last step lost to its rivals; zero or less. */
export function rivalry(chain: Chain): number {
  return chain.promise - (chain.previous?.promise ?? 0) - chain.score;
}

/** The most promising first. Ties go to the shorter chain, then to the lower fragment numbers. */
export function compareChains(left: Chain, right: Chain): number {
  return (
    right.promise - left.promise ||
    left.length - right.length ||
    left.place.fragment - right.place.fragment ||
    (left.previous && right.previous ? compareChains(left.previous, right.previous) : 0)
  );
}
