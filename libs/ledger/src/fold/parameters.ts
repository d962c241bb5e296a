import type { Contribution } from '@trails/contracts';

export type Kind = Contribution['kind'];

/** How votes become a bias. All are fixed-point: a bias of 1,000 doubles the odds of a step. */
export interface Scale {
  /** The biases that unanimous votes approach. */
  attraction: number;
  repulsion: number;
  /** The weight of votes that gets half way there. One full deposit weighs 10,000. */
  doubt: number;
}

export interface KindParameters {
  /** Fixed-point. Topics less alike than this are unrelated. */
  minLikeness: number;
  halfLifeDays: number;
  /** How many of one contributor's topics a run reads: the most alike and freshest. */
  topicsRead: number;
  /** A hint from a related question. */
  related: Scale;
  /** What is added where the question is the same, or a rewording. */
  same: Scale;
}

export interface FoldParameters extends Record<Kind, KindParameters> {
  /** What one's own fresh mark on the same question adds. With it, it weighs more than any number of others' can. */
  ownMark: number;
}

/** Topics this alike are one question, reworded a little or weighed on more evidence. */
export const SAME_QUESTION = 8500;

/**
 * Nobody has reviewed a run's deposits, so they only settle near ties, reach less far than a mark, and fade sooner.
 * Any more weight reshuffles a walk's results without improving them.
 */
export const FOLD_PARAMETERS: FoldParameters = {
  run: {
    minLikeness: 5000,
    halfLifeDays: 30,
    topicsRead: 3,
    related: { attraction: 4, repulsion: 0, doubt: 10_000 },
    same: { attraction: 0, repulsion: 0, doubt: 10_000 },
  },
  mark: {
    minLikeness: 2000,
    halfLifeDays: 180,
    topicsRead: 40,
    related: { attraction: 4000, repulsion: 1000, doubt: 10_000 },
    same: { attraction: 10_000, repulsion: 10_000, doubt: 10_000 },
  },
  ownMark: 8000,
};
