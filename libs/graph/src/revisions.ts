import { BoundedCache } from './bounded-cache';
import type { Corpus } from './corpus';
import type { NameIndex } from './names/index-names';
import { isSubject } from './names/roles';
import { isPastForm } from './question/word-forms';
import { BODY, CONTEXT } from './segment/segment';
import { cellsOf, MAX_WEIGHT, WEIGHT_BITS } from './sparse-rows';
import { GAP_SENTENCE, gapBefore, hasCapital, wordOf } from './text/tokens';
import { wordSet } from './text/word-list';

export const NOT_REVISED = -1;
const MAX_STATEMENT_WORDS = 40;
const MAX_VALUE_WORDS = 10;
/** Of a subject with more statements than twice this, the first and the last are compared: a log runs either way. */
const RIVALS_AT_EACH_END = 1024;
const PRESENT = wordSet('is are am');
const PAST = wordSet('was were had did');
const NO_RIVALS: readonly number[] = [];

/**
 * Finds statements that a later one may supersede: the two say the same of the same subject, word for
 * word, up to one value. "The ship is berthed at Dover", later "The ship is berthed at Calais".
 */
export class Revisions {
  /** By fragment: 1 once it is known to have no rivals, as most have not. */
  private readonly unrivalled: Uint8Array;
  private readonly rivals = new BoundedCache<number[]>((rivals) => 8 * rivals.length);

  constructor(
    private readonly corpus: Corpus,
    private readonly names: NameIndex,
  ) {
    this.unrivalled = new Uint8Array(corpus.fragments.count);
  }

  /** The latest accepted fragment that revises this one, or `NOT_REVISED`. */
  latest(fragment: number, accepts?: (fragment: number) => boolean): number {
    const { fragments } = this.corpus;
    let latest = fragment;
    for (const rival of this.rivalsOf(fragment)) {
      if (fragments.isLater(rival, latest) && (!accepts || accepts(rival))) latest = rival;
    }
    if (latest === fragment) return NOT_REVISED;
    const isOtherOccasion =
      this.tellsEvent(fragment) && fragments.sortableDate(latest) !== fragments.sortableDate(fragment);
    return isOtherOccasion ? NOT_REVISED : latest;
  }

  /** Whether a statement is in the past tense. A ship has one berth at a time, but a man can have paid many people. */
  tellsEvent(fragment: number): boolean {
    for (const token of this.statement(fragment) ?? []) {
      if (hasCapital(token)) continue;
      const word = this.corpus.words[wordOf(token)];
      if (PRESENT.has(word)) return false;
      if (PAST.has(word) || isPastForm(word)) return true;
    }
    return false;
  }

  /** The statements, earlier or later, that differ from this one in one value. */
  rivalsOf(fragment: number): readonly number[] {
    if (this.unrivalled[fragment]) return NO_RIVALS;
    const rivals = this.statement(fragment)
      ? this.rivals.get(fragment, () => this.search(fragment))
      : NO_RIVALS;
    if (rivals.length === 0) this.unrivalled[fragment] = 1;
    return rivals;
  }

  private search(fragment: number): number[] {
    const statement = this.statement(fragment)!;
    const { postings } = this.names;
    const rivals = new Set<number>();
    for (const cell of cellsOf(postings.byFragment, fragment)) {
      if (!isSubject(cell & MAX_WEIGHT)) continue;
      const name = cell >> WEIGHT_BITS;
      const subject = this.names.dictionary.tokensOf(name);
      const holders = postings.holders(name);
      for (let at = 0, end = this.names.subjectCount(name); at < end; at++) {
        if (at === RIVALS_AT_EACH_END) at = Math.max(at, end - RIVALS_AT_EACH_END);
        const other = this.statement(holders[at] >> WEIGHT_BITS);
        if (other && this.differInOneValue(statement, other, subject)) rivals.add(holders[at] >> WEIGHT_BITS);
      }
    }
    return [...rivals];
  }

  /** The fragment's words, if it is one short sentence. Rows are left out: they are all built alike. */
  private statement(fragment: number): Int32Array | undefined {
    const { corpus } = this;
    const [start, end] = [corpus.zoneStart(fragment, BODY), corpus.zoneStart(fragment, CONTEXT)];
    if (end - start > MAX_STATEMENT_WORDS) return undefined;
    for (let at = start + 1; at < end; at++) {
      if (gapBefore(corpus.tokens[at]) === GAP_SENTENCE && hasCapital(corpus.tokens[at])) return undefined;
    }
    return corpus.tokens.subarray(start, end);
  }

  private differInOneValue(one: Int32Array, other: Int32Array, subject: Int32Array): boolean {
    const shorter = Math.min(one.length, other.length);
    let head = 0;
    while (head < shorter && wordOf(one[head]) === wordOf(other[head])) head++;
    let tail = 0;
    while (head + tail < shorter && wordOf(one.at(-1 - tail)!) === wordOf(other.at(-1 - tail)!)) tail++;
    if (head === one.length && head === other.length) return false;
    const frame = one.subarray(0, head);
    const subjectAt = frame.findIndex((token) => wordOf(token) === wordOf(subject.at(-1)!));
    const keywords = (tokens: Int32Array): number =>
      tokens.filter((token) => !this.corpus.isStopWord(token)).length;
    return (
      subjectAt >= 0 &&
      subjectAt < head - 1 &&
      keywords(frame) > keywords(subject) &&
      [one, other].every((tokens) => this.isValue(tokens.subarray(head, tokens.length - tail)))
    );
  }

  /** A value that opens with "by" or "in" belongs to another predicate: "made by" is not "made in". */
  private isValue(tokens: Int32Array): boolean {
    if (tokens.length === 0) return true;
    return tokens.length <= MAX_VALUE_WORDS && (hasCapital(tokens[0]) || !this.corpus.isStopWord(tokens[0]));
  }
}
