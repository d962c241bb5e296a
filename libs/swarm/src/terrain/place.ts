import { times } from '@trails/graph';
import type { Hits } from './question';

/** A fragment as one run sees it. */
export interface Place {
  fragment: number;
  hits: Hits;
  /** Itself; or for an original, the copy that matches the question best and lends it its relevance. */
  matchedIn: number;
  /** How well it matches the question's words by itself. */
  relevance: number;
  /** The share of its worth that its source's unreliability takes away; zero or less. */
  doubt: number;
  /** What being superseded, the commons and a model add to its worth, or take from it. */
  superseded: number;
  commons: number;
  model: number;
}

export function ownWorth({ relevance, doubt, superseded, commons, model }: Place): number {
  return relevance + times(relevance, doubt) + superseded + commons + model;
}
