import { NO_TERM, type Corpus } from '../corpus';
import type { GraphIndex } from './version';
import { HEADING, ZONES } from '../segment/segment';
import { WEIGHT_BITS } from '../sparse-rows';
import { wordOf } from '../text/tokens';
import { GONE, type Change } from './change';

/** In tokens. A longer fragment is read again once, for less than a search for each changed name would cost. */
const LONGEST_SEARCHED = 2000;

/** Collects the fragments that a change makes it necessary to read: the added ones, and those it bears on. */
export class StaleFragments {
  private readonly marked = new Set<number>();
  private readonly wordsBySegment = new Map<number, Set<number>>();

  constructor(
    private readonly change: Change,
    private readonly corpus: Corpus,
    /** The version before. Its postings find the fragments. */
    private readonly last: GraphIndex | undefined,
  ) {}

  mark(fragment: number): void {
    if (fragment !== GONE) this.marked.add(fragment);
  }

  /** False for a fragment that is only added. */
  isMarked(fragment: number): boolean {
    return this.marked.has(fragment);
  }

  markHoldersOf(name: number): void {
    const postings = this.last?.names.postings;
    if (!postings || name >= postings.keyCount) return;
    for (const cell of postings.holders(name)) this.mark(this.change.follow(cell >> WEIGHT_BITS));
  }

  /** Marks the earlier fragments that have the words of these tokens in a row, and returns them. */
  markPhrase(phrase: Int32Array): number[] {
    const found: number[] = [];
    for (const cell of this.mayHold(phrase)) {
      const fragment = this.change.follow(cell >> WEIGHT_BITS);
      if (fragment === GONE) continue;
      const length = this.corpus.zoneStart(fragment, ZONES) - this.corpus.zoneStart(fragment, HEADING);
      if (length > LONGEST_SEARCHED || this.corpus.findPhrase(fragment, phrase) !== undefined)
        found.push(fragment);
    }
    for (const fragment of found) this.mark(fragment);
    return found;
  }

  /** Marks the fragments that have one of the words, in the document of this one. */
  markWordsNear(fragment: number, words: number[]): void {
    const segment = this.corpus.fragments.segmentOf[fragment];
    const known = this.wordsBySegment.get(segment) ?? new Set<number>();
    for (const word of words) known.add(word);
    this.wordsBySegment.set(segment, known);
  }

  /** In order. */
  list(): Int32Array {
    for (const [segment, words] of this.wordsBySegment) this.searchSegment(segment, words);
    this.wordsBySegment.clear();
    const { added } = this.change;
    if (this.marked.size === 0) return added;
    return Int32Array.from(new Set([...added, ...this.marked])).sort();
  }

  private searchSegment(segment: number, words: Set<number>): void {
    const { corpus } = this;
    const { firsts } = corpus.fragments;
    for (let fragment = firsts[segment]; fragment < firsts[segment + 1]; fragment++) {
      const end = corpus.zoneStart(fragment, ZONES);
      let at = corpus.zoneStart(fragment, HEADING);
      while (at < end && !words.has(wordOf(corpus.tokens[at]))) at++;
      if (at < end) this.mark(fragment);
    }
  }

  /** The postings of the phrase's rarest term. A phrase of stop words could be anywhere. */
  private mayHold(phrase: Int32Array): Iterable<number> {
    if (!this.last || phrase.some((token) => wordOf(token) >= this.last!.corpus.wordCount)) return [];
    const { corpus, terms } = this.last;
    const [rarest] = Array.from(phrase, (token) => corpus.termOfWord[wordOf(token)])
      .filter((term) => term !== NO_TERM)
      .sort((left, right) => terms.frequency(left) - terms.frequency(right));
    if (rarest !== undefined) return terms.holders(rarest);
    return new Int32Array(corpus.fragments.count).map((_, fragment) => fragment << WEIGHT_BITS);
  }
}
