import { CONTRADICTS, times, type Edge } from '@trails/graph';
import { mix } from '../tick/lots';
import type { Place } from './place';
import type { Holds, Question } from './question';

/** What one step adds to its chain. The step's score is their sum. */
export const STEP_FACTORS = [
  'coverage',
  'anchor',
  'link',
  'context',
  'cost',
  'reliability',
  'superseded',
  'commons',
  'model',
] as const;

/** A path from a start, held by its last step. Chains that begin alike share their earlier steps. */
export class Chain {
  coverage = 0;
  anchor = 0;
  link = 0;
  context = 0;
  cost = 0;
  reliability = 0;
  superseded = 0;
  commons = 0;
  model = 0;
  /** The sum of the scores of all its steps: how strong the chain is. */
  score = 0;
  /** The score, less what each step lost to the other steps open beside it: how likely the chain is the right one. */
  promise = 0;
  length = 1;
  /** A hash of the path, for drawing lots. */
  key = 0;
  /** Filled by `extensionsOf`. */
  extensions: Chain[] | null = null;
  private cachedHolds: Holds | null = null;

  constructor(
    readonly previous: Chain | null,
    /** The link from the previous step; null at a start. */
    readonly edge: Edge | null,
    readonly place: Place,
  ) {
    if (previous) this.length = previous.length + 1;
    this.key = mix(previous?.key ?? 0, place.fragment);
  }

  /** Its last step disputes the one before. Such a chain is followed no further. */
  get contrary(): boolean {
    return this.edge?.type === CONTRADICTS;
  }

  /** Adds the factors that depend on the place alone, and sums them all. */
  total(): this {
    const { coverage, anchor, link, context, cost, place } = this;
    this.reliability = times(coverage + anchor + link + context, place.doubt);
    this.superseded = place.superseded;
    this.commons += place.commons;
    const adjustments = this.reliability + this.superseded + this.commons + this.model;
    this.score = (this.previous?.score ?? 0) + coverage + anchor + link + context + cost + adjustments;
    this.promise = this.score;
    return this;
  }

  holds(question: Question): Holds {
    return (this.cachedHolds ??= question.withHolds(
      this.previous?.holds(question) ?? question.noHolds,
      this.place.hits,
    ));
  }
}

/** The chain's steps from its start on, each as the chain that ends there. */
export function stepsOf(chain: Chain): Chain[] {
  const steps: Chain[] = [];
  for (let step: Chain | null = chain; step; step = step.previous) steps.push(step);
  return steps.reverse();
}

export function passesThrough(chain: Chain, fragment: number): boolean {
  for (let step: Chain | null = chain; step; step = step.previous) {
    if (step.place.fragment === fragment) return true;
  }
  return false;
}

export function stepScore(chain: Chain): number {
  return chain.score - (chain.previous?.score ?? 0);
}

/** What the last step lost to its rivals; zero or less. */
export function rivalry(chain: Chain): number {
  return chain.promise - (chain.previous?.promise ?? 0) - stepScore(chain);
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
