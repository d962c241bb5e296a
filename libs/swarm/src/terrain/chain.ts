import type { Edge } from '@trails/graph';
import type { Place } from './terrain';

/** What one step adds to its chain. The step's score is their sum. */
export interface StepFactors {
  coverage: number;
  link: number;
  cost: number;
  reliability: number;
  superseded: number;
  commons: number;
  model: number;
}

export const STEP_FACTORS = [
  'coverage',
  'link',
  'cost',
  'reliability',
  'superseded',
  'commons',
  'model',
] as const satisfies (keyof StepFactors)[];

/** A path from a start, held by its last step. Chains that begin alike share their earlier steps. */
export interface Chain extends StepFactors {
  previous: Chain | null;
  /** The link from the previous step; null at a start. */
  edge: Edge | null;
  place: Place;
  length: number;
  /** The sum of the scores of all its steps. */
  score: number;
  /** Its last step disputes the one before. Such a chain is followed no further. */
  contrary: boolean;
  /** A hash of the path, for drawing lots. */
  key: number;
  /** Caches, filled when first needed. */
  held: number[] | null;
  extensions: Chain[] | null;
  framingRelevance: number[] | null;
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

/** Best first. Ties go to the shorter chain, then to the lower fragment numbers. */
export function compareChains(left: Chain, right: Chain): number {
  return (
    right.score - left.score ||
    left.length - right.length ||
    left.place.fragment - right.place.fragment ||
    (left.previous && right.previous ? compareChains(left.previous, right.previous) : 0)
  );
}
