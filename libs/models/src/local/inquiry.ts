import { askingSentences, ONE, toFixedPoint, type CaseGraph } from '@trails/graph';
import {
  DOUBLING,
  excerptOf,
  FITTED_WEIGHTS,
  Scorer,
  Terrain,
  type Chain,
  type Judgements,
  type Manifest,
} from '@trails/swarm';
import { inPlainWords, readableOf, type Readable } from '../readable';
import type { LocalModels, Pair } from './local-models';

/** A chain, and the log-odds that a model gave its last fragment. */
export interface Graded {
  chain: Chain;
  logOdds: number;
}

/** The models were trained on passages of about this length. */
const EXCERPT_CHARACTERS = 850;
/** Their log-odds run about this far either way. */
const LOG_ODDS_RANGE = 12;
/** In choosing what to read, a doubling of the keywords' odds counts for this much of the model's log-odds. */
const WORTH_OF_DOUBLING = 0.6;
/** What each re-ranker's log-odds count for among the finalists. */
const SAY = { rerank: 0.45, review: 1.8 };

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** One question put to one graph: what the steps of judging share. */
export class Inquiry {
  /** As the models are asked it: without its asides, and with misspelt names put right. */
  readonly question: string;
  /** The keywords' view of the case. */
  readonly scout: Scorer;

  constructor(
    readonly models: LocalModels,
    readonly graph: CaseGraph,
    readonly manifest: Manifest,
  ) {
    this.scout = this.scoutWith({});
    const asked = manifest.asking.describes > 0 ? manifest.question : askingSentences(manifest.question);
    this.question = [...this.scout.terrain.question.spellings].reduce(
      (text, [cue, found]) => text.replace(cue.text, () => found.text),
      asked,
    );
  }

  scoutWith(changes: Partial<Manifest>): Scorer {
    return new Scorer(new Terrain(this.graph, { ...this.manifest, ...changes }), FITTED_WEIGHTS);
  }

  /** All of a short fragment. Of a long one, the part that holds most of the question. */
  readable(chain: Chain, length = EXCERPT_CHARACTERS): Readable {
    return inPlainWords(
      readableOf(this.graph, chain.place.fragment, excerptOf(this.scout.terrain, chain, length)),
    );
  }

  /** `ask` words the question for each chain. So many of the best are `reviewed` by the slower model. */
  async rerank(chains: Chain[], ask: (chain: Chain) => string, reviewed: number): Promise<Graded[]> {
    const logOdds = await this.models.rerank(chains.map((chain) => this.pairOf(ask(chain), chain)));
    const graded = chains.map((chain, at) => ({ chain, logOdds: logOdds[at] }));
    const best = bestOf(graded, reviewed);
    const finalists = graded.filter(({ chain }) => best.includes(chain));
    if (finalists.length < 2) return graded;
    const reviews = await this.models.review(finalists.map(({ chain }) => this.pairOf(ask(chain), chain)));
    // The second opinion moves the finalists among themselves, and leaves their mean where it was.
    const [level, reviewLevel] = [mean(finalists.map((each) => each.logOdds)), mean(reviews)];
    finalists.forEach((each, at) => {
      each.logOdds = level + SAY.rerank * (each.logOdds - level) + SAY.review * (reviews[at] - reviewLevel);
    });
    return graded;
  }

  /** A reworded question can hold a name from the step before, and so goes when that step's document does. */
  pairOf(question: string, chain: Chain): Pair {
    const { text, documentId } = this.readable(chain);
    const before = chain.previous && readableOf(this.graph, chain.previous.place.fragment).documentId;
    return {
      texts: [question, text],
      documentIds: before && before !== documentId ? [documentId, before] : [documentId],
    };
  }

  idOf({ place }: Chain): string {
    return this.graph.fragments.id(place.fragment);
  }

  gradesOf(graded: Graded[]): Judgements['relevance'] {
    return graded.map(({ chain, logOdds }) => [this.idOf(chain), gradeOf(logOdds)]);
  }
}

/** The reader's log-odds are a start's and an end's together, and run twice as far. */
export function gradeOfReading(logOdds: number): number {
  return gradeOf(logOdds / 2);
}

export function gradeOf(logOdds: number): number {
  return Math.max(1, Math.min(ONE, toFixedPoint((1 + logOdds / LOG_ODDS_RANGE) / 2)));
}

/** By the model's word and the keywords' together. */
export function bestOf(graded: Graded[], count: number): Chain[] {
  const merit = ({ chain, logOdds }: Graded): number =>
    logOdds + (WORTH_OF_DOUBLING * chain.promise) / DOUBLING;
  return graded
    .toSorted((left, right) => merit(right) - merit(left))
    .slice(0, count)
    .map(({ chain }) => chain);
}
