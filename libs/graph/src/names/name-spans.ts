import type { Corpus } from '../corpus';
import { PROSE } from '../segment/segment';
import {
  GAP_JOINED,
  GAP_PAUSE,
  GAP_SENTENCE,
  gapBefore,
  hasCapital,
  isAllCapitals,
  wordOf,
} from '../text/tokens';
import { isParticle } from '../vocabulary';

export const MAX_NAME_WORDS = 12;
const MAX_PERSON_WORDS = 4;
const MIN_HEADLINE_WORDS = 5;

type Visit = (start: number, end: number) => void;

/** Finds what looks like a name: a run of capitalised words, with particles such as "of" or "van" inside. */
export class NameSpans {
  constructor(
    private readonly corpus: Corpus,
    /** For each word, its capitalised uses inside a sentence less its lower-case uses. Only the sign is read. */
    private readonly capitalLead: Int32Array,
  ) {}

  /** Adds a fragment's uses to the leads, or with a `gain` of -1 takes them back. */
  countCapitals(fragment: number, gain: number): void {
    const { tokens } = this.corpus;
    const lead = this.capitalLead;
    const count = (start: number, end: number): void => {
      for (let at = start; at < end; at++) {
        const token = tokens[at];
        if (!hasCapital(token)) lead[wordOf(token)] -= this.mayBeInAddress(at) ? 0 : gain;
        else if (gapBefore(token) !== GAP_SENTENCE && !isAllCapitals(token)) lead[wordOf(token)] += gain;
      }
    };
    this.forEachStretch(fragment, (start, end) => this.isTitleCased(start, end), count);
  }

  /** False for a word such as "Officials", which has a capital only where any word would. */
  isProper(token: number): boolean {
    return this.capitalLead[wordOf(token)] >= 0 && !this.corpus.isStopWord(token);
  }

  /** True for a sentence's first word in "Officials said" or "Members of the POK": it begins no name. */
  isCapitalByPosition(start: number, end: number, isProse: boolean): boolean {
    const { tokens } = this.corpus;
    if (gapBefore(tokens[start]) !== GAP_SENTENCE) return false;
    // A record may well open with a name that is met nowhere else. In running text such a word is an adverb.
    const isDoubtful =
      isProse && this.capitalLead[wordOf(tokens[start])] === 0 && !isAllCapitals(tokens[start]);
    if (this.isProper(tokens[start]) && !isDoubtful) return false;
    return end - start === 1 || !hasCapital(tokens[start + 1]);
  }

  /** A long run of mostly common words has its capitals from the typesetter. */
  isHeadline(start: number, end: number): boolean {
    const { tokens } = this.corpus;
    const shouts =
      end - start >= 3 &&
      isAllCapitals(tokens[start]) &&
      isAllCapitals(tokens[start + 1]) &&
      isAllCapitals(tokens[end - 1]);
    const isCommon = (token: number): boolean => !this.isProper(token) && !isParticle(wordOf(token));
    if (shouts && end - start > 3 && tokens.subarray(start, end).some(isCommon)) return true;
    return (shouts || end - start >= MIN_HEADLINE_WORDS) && !this.isMostlyProper(start, end);
  }

  /** Whether proper words outnumber common ones; in a phrase of two, one is enough. */
  isMostlyProper(start: number, end: number): boolean {
    let [proper, common] = [0, 0];
    for (let at = start; at < end; at++) {
      if (this.isProper(this.corpus.tokens[at])) proper++;
      else if (!this.corpus.isStopWord(this.corpus.tokens[at])) common++;
    }
    return proper > common || (proper === 1 && common === 1);
  }

  endsInSurname(start: number, end: number): boolean {
    const last = this.corpus.tokens[end - 1];
    return (
      end - start >= 2 &&
      end - start <= MAX_PERSON_WORDS &&
      this.isProper(this.corpus.tokens[end - 2]) &&
      hasCapital(last) &&
      gapBefore(last) < GAP_PAUSE &&
      this.isProper(last)
    );
  }

  /** The end of the run that starts with the capitalised word at `start`. */
  runEnd(start: number, limit: number): number {
    const { tokens } = this.corpus;
    let end = start + 1;
    for (let at = end; at < limit && at - start < MAX_NAME_WORDS; at++) {
      const token = tokens[at];
      if (gapBefore(token) >= GAP_PAUSE || wordOf(token) === wordOf(tokens[start])) break;
      if (!hasCapital(token) && !isParticle(wordOf(token))) break;
      if (hasCapital(token) && !this.isFunctionWord(token)) end = at + 1;
    }
    return end;
  }

  /** Visits each run in a fragment's text, and the pieces of a run such as "Protectors of Kronos". */
  forEach(fragment: number, visit: Visit): void {
    const isProse = this.corpus.fragments.shapes[fragment] === PROSE;
    const isHeadline = (start: number, end: number): boolean =>
      this.isTitleCased(start, end) && !this.isMostlyProper(start, end);
    this.forEachStretch(fragment, isHeadline, (start, end) => this.visitRuns(start, end, isProse, visit));
  }

  /** `harrow.example.org` is in lower case whatever it names. Chinese is joined too, and is no address. */
  private mayBeInAddress(at: number): boolean {
    const { tokens, words } = this.corpus;
    const isJoined = gapBefore(tokens[at]) === GAP_JOINED || gapBefore(tokens[at + 1]) === GAP_JOINED;
    return isJoined && words[wordOf(tokens[at])] < '\x80';
  }

  /** A fragment's text, less the lines of running text that `skips` picks out. */
  private forEachStretch(
    fragment: number,
    skips: (start: number, end: number) => boolean,
    visit: Visit,
  ): void {
    const { corpus } = this;
    const limit = corpus.bodyEnd(fragment);
    if (corpus.fragments.shapes[fragment] !== PROSE) return visit(corpus.bodyStart(fragment), limit);
    for (let start = corpus.bodyStart(fragment), end = start; start < limit; start = end) {
      end = corpus.nextGap(start, limit, GAP_SENTENCE);
      if (!skips(start, end)) visit(start, end);
    }
  }

  /** No name ends in "The" or "AND", but one may end in "I". */
  private isFunctionWord(token: number): boolean {
    return this.corpus.isStopWord(token) && this.corpus.words[wordOf(token)].length > 1;
  }

  /** Three or more keywords, all with capitals. */
  private isTitleCased(start: number, end: number): boolean {
    const { corpus } = this;
    let keywords = 0;
    for (let at = start; at < end; at++) {
      if (corpus.isStopWord(corpus.tokens[at])) continue;
      if (!hasCapital(corpus.tokens[at])) return false;
      keywords++;
    }
    return keywords >= 3;
  }

  private visitRuns(start: number, limit: number, isProse: boolean, visit: Visit): void {
    const { corpus } = this;
    const { tokens } = corpus;
    for (let at = start; at < limit; at++) {
      if (!hasCapital(tokens[at]) || corpus.isStopWord(tokens[at])) continue;
      const end = this.runEnd(at, limit);
      if (this.isCapitalByPosition(at, end, isProse)) continue;
      if (!this.isHeadline(at, end)) this.offer(at, end, visit);
      let piece = at;
      for (let inside = at + 1; inside < end; inside++) {
        if (hasCapital(tokens[inside]) || !corpus.isStopWord(tokens[inside])) continue;
        this.offer(piece, inside, visit);
        piece = inside + 1;
      }
      if (piece > at) this.offer(piece, end, visit);
      at = end - 1;
    }
  }

  private offer(start: number, end: number, visit: Visit): void {
    if (end - start > 1 || (end > start && this.isProper(this.corpus.tokens[start]))) visit(start, end);
  }
}
