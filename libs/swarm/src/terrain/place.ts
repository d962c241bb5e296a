import type { Holds } from './question';

/** A fragment as one run sees it, whichever way it is reached. */
export interface Place {
  fragment: number;
  holds: Holds;
  /** Its BM25 score, where the best is 1. */
  match: number;
  /** Filled by `Terrain.usesIn`. */
  uses: number[] | null;
}
