import type { IndexedCorpus } from '../sets/indexed-corpus';
import type { Query } from '../sets/question-set';

export interface Method {
  label: string;
  /** A method that is not runs on one seed only. */
  stochastic: boolean;
  /** For each query, the ids of at most `K` passages, best first. */
  rank: (corpus: IndexedCorpus, queries: Query[], seed: string) => string[][] | Promise<string[][]>;
}

export interface MethodSettings {
  trailsOffNoise: number;
}
