import type { Corpus } from '../corpus';
import { PROSE, RECORD } from '../segment/segment';
import { STOP_WORDS } from '../text/stop-words';
import {
  GAP_JOINED,
  GAP_PAUSE,
  GAP_SENTENCE,
  GAP_SPACE,
  gapBefore,
  hasCapital,
  isAllCapitals,
  wordOf,
} from '../text/tokens';
import { isParticle } from '../vocabulary';
import { HONORIFIC, LABEL, MONTH, OPENER, POST, WEEKDAY, WordKinds } from './word-kinds';

export const MAX_NAME_WORDS = 12;
const MAX_PERSON_WORDS = 4;
const MIN_HEADLINE_WORDS = 5;

/** The end of a contraction, as in "Don't". */
const CLITIC = /^(?:t|ve|ll|re)$/;
const ARTICLE = /^(?:the|an?)$/;

type Visit = (start: number, end: number) => void;

/** Finds what looks like a name: a run of capitalised words, with particles such as "of" or "van" inside. */
export class NameSpans {
  readonly kinds: WordKinds;

  constructor(
    readonly corpus: Corpus,
    /** For each word, its capitalised uses inside a sentence less its lower-case uses. Only the sign is read. */
    private readonly capitalLead: Int32Array,
  ) {
    this.kinds = new WordKinds(corpus);
  }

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
    const lead = this.capitalLead[wordOf(token)];
    if (lead < 0 || this.corpus.isStopWord(token)) return false;
    if (lead > 0) return true;
    // The case does not say, so the dictionary does.
    const { kinds } = this;
    return isAllCapitals(token)
      ? !kinds.isInDictionary(token)
      : !kinds.isEveryday(token) && !kinds.isInflected(token);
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

  /** Whether a run can begin here. */
  opensRun(at: number): boolean {
    const token = this.corpus.tokens[at];
    return hasCapital(token) && !this.corpus.isStopWord(token) && !this.breaksRun(at);
  }

  /** Where the name proper begins in "Brandt CEO Ines Harrow", "Mr Harrow" or "Protesters Ines Harrow". */
  nameStart(start: number, end: number): number {
    if (end - start < 2) return start;
    const { tokens } = this.corpus;
    for (let at = end - 2; at >= start; at--) {
      if (!this.kinds.has(tokens[at], HONORIFIC | POST) || !hasCapital(tokens[at + 1])) continue;
      // "Minister of Health" and "Chief Financial Officer" name a post.
      const namesPost = isParticle(wordOf(tokens[at + 1])) || this.kinds.has(tokens[end - 1], POST);
      if (this.kinds.has(tokens[at], HONORIFIC) || !namesPost) return at + 1;
    }
    const first = tokens[start];
    const next = tokens[start + 1];
    if (gapBefore(first) !== GAP_SENTENCE || this.isProper(first)) return start;
    if (!hasCapital(next) || gapBefore(next) === GAP_JOINED) return start;
    if (isAllCapitals(next) && !isAllCapitals(first)) return start + 1;
    return (this.kinds.isInflected(first) && !this.kinds.isInDictionary(next)) ||
      this.kinds.has(first, OPENER)
      ? start + 1
      : start;
  }

  /** Whether one word names something. "Stage" or "the Commission" does not, for all its capital. */
  standsAlone(at: number, isRecord: boolean): boolean {
    const { tokens, words } = this.corpus;
    const token = tokens[at];
    if (!this.isProper(token) || this.kinds.has(token) || words[wordOf(token)].length === 1) return false;
    if (gapBefore(tokens[at + 1]) === GAP_JOINED && CLITIC.test(words[wordOf(tokens[at + 1])])) return false;
    if (isRecord || !this.kinds.isEveryday(token)) return true;
    const isInSentence =
      gapBefore(token) === GAP_SPACE && !isAllCapitals(token) && gapBefore(tokens[at + 1]) !== GAP_JOINED;
    return (
      isInSentence &&
      !ARTICLE.test(words[wordOf(tokens[at - 1])]) &&
      !/^\d/.test(words[wordOf(tokens[at + 1])])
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
      if (this.breaksRun(at)) break;
      if (hasCapital(token) && !this.isFunctionWord(token)) end = at + 1;
    }
    return end;
  }

  /** Visits each run in a fragment's text, and the pieces of a run such as "Protectors of Kronos". */
  forEach(fragment: number, visit: Visit): void {
    const shape = this.corpus.fragments.shapes[fragment];
    this.forEachStretch(
      fragment,
      (start, end) => this.isHeadlineLine(start, end),
      (start, end) => this.visitRuns(start, end, shape, visit),
    );
  }

  /** A line in capitals that says something, as "Leader Harrow Arrested" does. */
  isHeadlineLine(start: number, end: number): boolean {
    if (!this.isTitleCased(start, end)) return false;
    const isOrdinary = (token: number): boolean =>
      !this.isProper(token) &&
      !this.corpus.isStopWord(token) &&
      (isAllCapitals(token) || this.kinds.isInflected(token));
    return !this.isMostlyProper(start, end) || this.corpus.tokens.subarray(start, end).some(isOrdinary);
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

  /** A weekday, a month in a date, a label such as "Cc", or a shouted "AND" belongs to no name. */
  private breaksRun(at: number): boolean {
    const { tokens, words } = this.corpus;
    const token = tokens[at];
    if (isAllCapitals(token) && isAllCapitals(tokens[at + 1]) && gapBefore(tokens[at + 1]) === GAP_SPACE) {
      if (STOP_WORDS.has(words[wordOf(token)].toLowerCase()) && !isParticle(wordOf(token))) return true;
    }
    if (gapBefore(token) === GAP_JOINED && CLITIC.test(words[wordOf(token)])) return true;
    if (!this.kinds.has(token, WEEKDAY | MONTH | LABEL)) return false;
    return !this.kinds.has(token, MONTH) || /^\d/.test(words[wordOf(tokens[at + 1])]);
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

  visitRuns(start: number, limit: number, shape: number, visit: Visit): void {
    const { corpus } = this;
    const { tokens } = corpus;
    for (let at = start; at < limit; at++) {
      if (!hasCapital(tokens[at]) || !this.opensRun(at)) continue;
      const end = this.runEnd(at, limit);
      if (this.isCapitalByPosition(at, end, shape === PROSE)) continue;
      if (!this.isHeadline(at, end)) this.offer(at, end, shape, visit);
      let piece = at;
      for (let inside = at + 1; inside < end; inside++) {
        if (hasCapital(tokens[inside]) || !corpus.isStopWord(tokens[inside])) continue;
        this.offer(piece, inside, shape, visit);
        piece = inside + 1;
      }
      if (piece > at) this.offer(piece, end, shape, visit);
      at = end - 1;
    }
  }

  private offer(from: number, end: number, shape: number, visit: Visit): void {
    const start = this.nameStart(from, end);
    if (end - start < 2)
      return end > start && this.standsAlone(start, shape === RECORD) ? visit(start, end) : undefined;
    // A cell may hold a firm's name in capitals. In running text that is "BREAKING NEWS".
    const isShouted =
      shape === PROSE &&
      isAllCapitals(this.corpus.tokens[start]) &&
      isAllCapitals(this.corpus.tokens[end - 1]);
    if (!isShouted || this.isMostlyProper(start, end)) visit(start, end);
  }
}
