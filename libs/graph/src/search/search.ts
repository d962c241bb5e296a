import { NO_TERM } from '../corpus';
import { log2, ONE, ratio, times } from '../fixed-point';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { wordOf } from '../text/tokens';
import type { SearchSpace } from './search-space';

/** A word of a question, found in one graph. */
export interface Keyword {
  /** The terms that count as the word itself. None where no fragment holds it. */
  terms: number[];
  /** Those of its other forms, which count half. */
  forms: number[];
  /** Fixed-point: how much the asker means it, whatever its rarity. */
  emphasis: number;
  /** It tells which person, firm or year is meant, and so which document. */
  isLabel: boolean;
  /** Fixed-point: its share of the question. */
  weight: number;
  /** Its bit in the masks; 0 for the lightest words of a long question. */
  bit: number;
}

export const MOST_KEYWORDS = 96;
/** How many of a term's heaviest postings are read. It bounds the cost of a search in any size of case. */
const POSTINGS_PER_TERM = 3000;
/** A document holds a word half as well as it can when one in this many of its fragments do. */
const FRAGMENTS_PER_MENTION = 32;
/** A document's own rarities are blended with this many fragments' worth of the case's. */
const CASE_PRIOR = 32;

/** One question's keywords, looked up in the postings. Searches of one graph take turns in its space. */
export class Search {
  constructor(
    private readonly shared: SearchSpace,
    readonly keywords: readonly Keyword[],
    private readonly accepts?: (fragment: number) => boolean,
  ) {}

  /** What it found. Read it at once: another search may take the space over. */
  get space(): SearchSpace {
    if (this.shared.owner !== this) this.run();
    return this.shared;
  }

  /** By keyword, how strongly the fragment holds it. */
  holds(fragment: number): number[] {
    const { places, terms } = this.space;
    const { starts, ends, cells } = terms.byFragment;
    const holds = this.keywords.map(() => 0);
    for (let at = starts[fragment], end = ends[fragment]; at < end; at++) {
      const place = places[cells[at] >> WEIGHT_BITS];
      if (place === 0) continue;
      const keyword = (place >> 1) - 1;
      holds[keyword] = Math.max(holds[keyword], (cells[at] & MAX_WEIGHT) >> (place & 1));
    }
    return holds;
  }

  /** Each use of a keyword between two positions of the corpus: its position, then which keyword. */
  occurrences(start: number, end: number): number[] {
    const { places, corpus } = this.space;
    const { tokens, termOfWord } = corpus;
    const found: number[] = [];
    for (let at = start; at < end; at++) {
      const term = termOfWord[wordOf(tokens[at])];
      if (term !== NO_TERM && places[term] !== 0) found.push(at, (places[term] >> 1) - 1);
    }
    return found;
  }

  private run(): void {
    const space = this.shared;
    space.handTo(this);
    this.keywords.forEach((keyword, at) => {
      for (const term of keyword.terms) space.place(term, at, false);
      for (const term of keyword.forms) space.place(term, at, true);
      for (const term of keyword.terms) this.scatter(term, keyword, 0);
      for (const term of keyword.forms) this.scatter(term, keyword, 1);
    });
  }

  private scatter(term: number, { weight, bit, emphasis, isLabel }: Keyword, halvings: number): void {
    const { scores, masks, terms, corpus } = this.shared;
    const { accepts } = this;
    const { segments } = corpus.fragments;
    const all = terms.holders(term);
    const cells = accepts ? firstAccepted(all, accepts) : all.subarray(0, POSTINGS_PER_TERM);
    for (let at = 0; at < cells.length; at++) {
      const fragment = cells[at] >> WEIGHT_BITS;
      const amount = (weight * (cells[at] & MAX_WEIGHT)) >> halvings;
      scores.add(fragment, 1 + amount);
      masks[fragment] |= bit;
    }
    if (segments.length > 1 && cells.length > 0)
      this.scatterByDocument(term, cells, emphasis >> halvings, isLabel);
  }

  /**
   * A company's name picks out its report, but no page within the report. So a word counts for a document
   * by how few documents dwell on it, and for a fragment by how few of its own document's fragments hold it.
   */
  private scatterByDocument(term: number, cells: Int32Array, emphasis: number, isLabel: boolean): void {
    const {
      documentCounts: counts,
      documentScores,
      labelScores,
      scoresInDocument,
      corpus,
      terms,
    } = this.shared;
    const { segmentOf, firsts, segments, count: caseSize } = corpus.fragments;
    const frequency = terms.frequency(term);
    const unread = cells.length === POSTINGS_PER_TERM ? Math.floor(frequency / POSTINGS_PER_TERM) : 1;
    for (let at = 0; at < cells.length; at++) counts.add(segmentOf[cells[at] >> WEIGHT_BITS], unread);
    const documents = counts.keys.subarray(0, counts.size);
    const sizeOf = (document: number): number => firsts[document + 1] - firsts[document];
    const dwelling = (document: number): number => {
      const mentions = counts.amounts[document] * FRAGMENTS_PER_MENTION;
      return ratio(mentions, mentions + FRAGMENTS_PER_MENTION / 2 + sizeOf(document));
    };
    let dwellers = 0;
    for (const document of documents) dwellers += dwelling(document);
    const rarity = log2(4 * segments.length + 4) - log2(Math.floor((4 * dwellers) / ONE) + 2);
    const prior = Math.ceil((CASE_PRIOR * frequency * 16) / caseSize);
    for (const document of documents) {
      const score = times(times(rarity, emphasis), dwelling(document));
      documentScores.add(document, score);
      if (isLabel) labelScores.add(document, score);
      const within = log2(16 * (sizeOf(document) + CASE_PRIOR)) - log2(16 * counts.amounts[document] + prior);
      counts.amounts[document] = Math.max(1, times(within, emphasis) >> 4);
    }
    for (let at = 0; at < cells.length; at++) {
      const fragment = cells[at] >> WEIGHT_BITS;
      scoresInDocument.add(fragment, counts.amounts[segmentOf[fragment]] * (cells[at] & MAX_WEIGHT));
    }
    counts.clear();
  }
}

function firstAccepted(cells: Int32Array, accepts: (fragment: number) => boolean): Int32Array {
  const accepted: number[] = [];
  for (let at = 0; at < cells.length && accepted.length < POSTINGS_PER_TERM; at++) {
    if (accepts(cells[at] >> WEIGHT_BITS)) accepted.push(cells[at]);
  }
  return Int32Array.from(accepted);
}
