import type { Stance } from '@trails/contracts';
import type { Parameters } from './parameters';

/** The bounded part of a case's commons that one run reads. Entries whose target is absent are inert. */
export interface CommonsSlice {
  /** By id, a fixed-point amount that is added to the score of each step onto the fragment or link. */
  fragments: [id: string, bias: number][];
  links: [id: string, bias: number][];
}

/** What a model judged before the walk. The walk itself calls no model. It holds no evidence text. */
export interface Judgements {
  /** `local`, or `llm:` and the model's name. */
  scorer: string;
  /** Fixed-point, on the keyword scale: 0 is unrelated and 1 is as good as the best match. */
  relevance: [fragmentId: string, relevance: number][];
  stances: [fragmentId: string, stance: Stance][];
  /** Fragments that may contradict the hypothesis, though the model would not say so. */
  doubts?: string[];
  /** Links by meaning. Their strength is fixed-point. */
  links: [from: string, to: string, strength: number][];
  /** How much the walk is to make of these judgements. They replace the manifest's own. */
  parameters?: Partial<Parameters>;
}
