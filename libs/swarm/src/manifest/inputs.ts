import type { Stance } from '@trails/contracts';

/** A fainter bias only weighs among what the walk finds by itself: it opens no start and no step. */
export const LEADING_BIAS = 50;

/** The bounded part of a case's commons that one run reads. Entries whose target is absent are inert. */
export interface CommonsSlice {
  /** By id, a fixed-point amount that is added to the score of each step onto the fragment or link. */
  fragments: [id: string, bias: number][];
  links: [id: string, bias: number][];
  /** The fragments that the run's author has judged under this question. They rank first or last, by their bias. */
  own?: string[];
}

/**
 * What a model judged before the walk. The walk itself calls no model. It holds ids, offsets and integers, and
 * no evidence text. Grades are fixed-point, from 0 to 1, and a half is even odds.
 */
export interface Judgements {
  /** `local`, or `llm:` and the model's name. */
  scorer: string;
  /** How well a fragment answers the whole question. */
  relevance: [fragmentId: string, grade: number][];
  /** How well it fits the part of the question that describes someone. */
  described?: [fragmentId: string, grade: number][];
  /** The name that the description means, by its place among the fragment's words. */
  bridges?: [fragmentId: string, token: number, grade: number][];
  /** How well a step's far end answers what its near end leaves open. */
  steps?: [from: string, to: string, grade: number][];
  /** The words of a fragment that answer, as offsets into its text. `from` is the step before, if they need one. */
  readings?: [fragmentId: string, from: string | null, start: number, end: number, grade: number][];
  /** `weight` is how much the fragment counts for its side. Without it, all count alike. */
  stances: [fragmentId: string, stance: Stance, weight?: number][];
}
