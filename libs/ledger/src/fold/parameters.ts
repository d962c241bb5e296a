import type { Contribution } from '@trails/contracts';

export type Kind = Contribution['kind'];

/** All but days and counts are fixed-point. A bias of 10,000 is the relevance of a run's best match. */
export interface KindParameters {
  /** Topics less alike than this are unrelated. */
  minLikeness: number;
  halfLifeDays: number;
  /** How many of one contributor's a run reads: those that count for most. */
  readLimit: number;
  /** The biases that unanimous hints, from related topics, approach. */
  attraction: number;
  repulsion: number;
  /** The weight of hints that gets half way there. */
  doubt: number;
  /** The bias that unanimous deposits on the very same topic approach. One person's get half way. */
  sameTopic: number;
}

export type FoldParameters = Record<Kind, KindParameters>;

export const FOLD_PARAMETERS: FoldParameters = {
  run: {
    minLikeness: 5000,
    halfLifeDays: 30,
    readLimit: 3,
    attraction: 500,
    repulsion: 0,
    doubt: 5000,
    sameTopic: 0,
  },
  mark: {
    minLikeness: 1000,
    halfLifeDays: 180,
    readLimit: 200,
    attraction: 3000,
    repulsion: 1000,
    doubt: 5000,
    sameTopic: 20_000,
  },
};
