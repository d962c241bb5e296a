import { BoundedCache } from '../bounded-cache';
import { compareText } from '../canonical-json';
import type { Corpus } from '../corpus';
import { ratio } from '../fixed-point';
import { sharersOf } from '../search/neighbours';
import type { Postings } from '../search/postings';
import { PROSE } from '../segment/segment';
import { columnsOf } from '../sparse-rows';
import { Tally } from '../tally';
import { entryName, isOtherEntry } from '../text/entries';
import {
  isTableRow,
  readKeywords,
  withoutByline,
  wordingBytes,
  wordingOf,
  type Wording,
} from '../text/wording';
import { areCopies, isQuotedFrom, stillResembles } from './likeness';

/** Two people can write the same short sentence without one copying the other. */
const MIN_KEYWORDS = 8;
const REACH = { postings: 600, minShare: 3500, limit: 32 };
const MAX_COPIES_LISTED = 200;
const UNKNOWN = -1;
const NEIGHBOURS = 4;
const NO_MATCHES: number[] = [];

/** Finds passages that repeat another, word for word or rewritten. Each is looked at when first asked for. */
export class Copies {
  private readonly originals: Int32Array;
  private readonly matches: (number[] | undefined)[];
  private readonly tally: Tally;
  private readonly wordings = new BoundedCache<Wording>(wordingBytes);

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
  ) {
    const { count } = corpus.fragments;
    this.originals = new Int32Array(count).fill(UNKNOWN);
    this.matches = new Array<number[] | undefined>(count);
    this.tally = new Tally(count);
  }

  /** The earliest telling of the same passage; the fragment itself where it copies nothing. */
  originalOf(fragment: number): number {
    const { originals } = this;
    if (originals[fragment] !== UNKNOWN) return originals[fragment];
    // Not by recursion: in a text that was cut into overlapping pieces, each copies the last, thousands deep.
    for (const waiting = [fragment]; waiting.length > 0;) {
      const copy = waiting.pop()!;
      if (originals[copy] !== UNKNOWN) continue;
      const earlier = this.matchesOf(copy).filter((match) => this.compare(match, copy) < 0);
      const unknown = earlier.filter((match) => originals[match] === UNKNOWN);
      if (unknown.length > 0) waiting.push(copy, ...unknown);
      else originals[copy] = this.pickOriginal(copy, earlier);
    }
    return originals[fragment];
  }

  /** The same for running text. A record that repeats another is still an entry of its own, to be found as such. */
  originalOfProse(fragment: number): number {
    return this.corpus.fragments.shapes[fragment] === PROSE ? this.originalOf(fragment) : fragment;
  }

  /** The fragments that speak with one voice with this one, itself among them. The original is first. */
  voiceOf(fragment: number): number[] {
    const original = this.originalOf(fragment);
    const voice = new Set([original, fragment]);
    for (const member of voice) {
      for (const match of this.matchesOf(member)) {
        if (voice.size < MAX_COPIES_LISTED && this.originalOf(match) === original) voice.add(match);
      }
    }
    return [...voice].sort((left, right) => this.compare(left, right));
  }

  private pickOriginal(copy: number, earlier: number[]): number {
    const originals = earlier
      .map((match) => this.originals[match])
      .filter(
        (original) =>
          stillResembles(this.wording(copy), this.wording(original)) || this.quotes(copy, original),
      );
    return originals.sort((left, right) => this.compare(left, right))[0] ?? copy;
  }

  /** Quoted text last. Otherwise earliest first and undated last. On one date, the likeliest source is first. */
  private compare(left: number, right: number): number {
    const { fragments } = this.corpus;
    const isQuoted = (fragment: number): number => Number(fragments.passage(fragment).isQuoted ?? false);
    return (
      isQuoted(left) - isQuoted(right) ||
      compareText(fragments.sortableDate(left), fragments.sortableDate(right)) ||
      this.tersenessOf(right) - this.tersenessOf(left) ||
      left - right
    );
  }

  /** The share of keywords in a passage and its neighbours. Rewriting by machine pads a text with small words. */
  private tersenessOf(fragment: number): number {
    const { corpus } = this;
    let [keywords, words] = [0, 0];
    for (let near = fragment - NEIGHBOURS; near <= fragment + NEIGHBOURS; near++) {
      if (near !== fragment && !corpus.fragments.shareDocumentAs(PROSE, fragment, near)) continue;
      for (let at = corpus.bodyStart(near), end = corpus.bodyEnd(near); at < end; at++, words++) {
        if (!corpus.isStopWord(corpus.tokens[at])) keywords++;
      }
    }
    return ratio(keywords, words);
  }

  private matchesOf(fragment: number): number[] {
    return (this.matches[fragment] ??= this.search(fragment));
  }

  private search(fragment: number): number[] {
    const { terms } = this;
    if (!this.canBeCopy(fragment)) return NO_MATCHES;
    const entry = entryName(this.corpus, fragment);
    const candidates = sharersOf(terms, columnsOf(terms.byFragment, fragment), REACH, this.tally).filter(
      (other) =>
        other !== fragment && this.canBeCopy(other) && !(entry && isOtherEntry(this.corpus, entry, other)),
    );
    const wording = candidates.length > 0 ? this.wording(fragment) : undefined;
    if (!wording) return NO_MATCHES;
    return candidates.filter(
      (other) =>
        (wording.size >= MIN_KEYWORDS && this.isLong(other) && areCopies(wording, this.wording(other))) ||
        this.quotes(fragment, other) ||
        this.quotes(other, fragment),
    );
  }

  /** Within a thread, quoted text is a copy however short it is, and however little of the message it takes. */
  private quotes(quote: number, original: number): boolean {
    const { fragments } = this.corpus;
    const { isQuoted, thread } = fragments.passage(quote);
    if (!isQuoted || thread === undefined || fragments.segmentOf[quote] === fragments.segmentOf[original])
      return false;
    const other = fragments.passage(original);
    return (
      other.thread === thread && !other.isQuoted && isQuotedFrom(this.wording(quote), this.wording(original))
    );
  }

  private wording(fragment: number): Wording {
    const { corpus, terms } = this;
    return this.wordings.get(fragment, () =>
      wordingOf(withoutByline(corpus, fragment, readKeywords(corpus, terms, fragment))),
    );
  }

  private isLong(fragment: number): boolean {
    return this.corpus.bodyEnd(fragment) - this.corpus.bodyStart(fragment) >= MIN_KEYWORDS;
  }

  private canBeCopy(fragment: number): boolean {
    const { corpus } = this;
    const isMessage = (): boolean => corpus.fragments.passage(fragment).thread !== undefined;
    return (this.isLong(fragment) || isMessage()) && !isTableRow(corpus, fragment);
  }
}
