import type { Corpus } from '../corpus';
import { BODY, CONTEXT } from '../segment/segment';
import { GAP_PAUSE, GAP_SENTENCE, gapBefore, hasCapital, wordOf } from '../text/tokens';

export const MAX_NAME_WORDS = 12;

/** Finds what looks like a name: a run of capitalised words, with particles such as "of" or "van" inside. */
export class NameSpans {
  /** For each word, its capitalised uses inside a sentence less its lower-case uses. */
  private readonly capitalLead: Int32Array;

  constructor(private readonly corpus: Corpus) {
    const { tokens } = corpus;
    this.capitalLead = new Int32Array(corpus.termOfWord.length);
    for (let fragment = 0; fragment < corpus.fragments.count; fragment++) {
      const end = corpus.zoneStart(fragment, CONTEXT);
      for (let at = corpus.zoneStart(fragment, BODY); at < end; at++) {
        const token = tokens[at];
        if (!hasCapital(token)) this.capitalLead[wordOf(token)]--;
        else if (gapBefore(token) !== GAP_SENTENCE) this.capitalLead[wordOf(token)]++;
      }
    }
  }

  /** False for a word such as "Officials", which has a capital only where any word would. */
  isProper(token: number): boolean {
    return this.capitalLead[wordOf(token)] >= 0 && !this.corpus.isStopWord(token);
  }

  endsInSurname(start: number, end: number): boolean {
    const last = this.corpus.tokens[end - 1];
    return (
      end - start >= 2 &&
      end - start <= 3 &&
      hasCapital(last) &&
      gapBefore(last) < GAP_PAUSE &&
      this.isProper(last)
    );
  }

  /** The end of the run that starts with the capitalised word at `start`. */
  runEnd(start: number, limit: number): number {
    const { tokens, isParticle } = this.corpus;
    let end = start + 1;
    for (let at = end; at < limit && at - start < MAX_NAME_WORDS; at++) {
      const token = tokens[at];
      if (gapBefore(token) >= GAP_PAUSE || wordOf(token) === wordOf(tokens[start])) break;
      if (hasCapital(token)) end = at + 1;
      else if (!isParticle[wordOf(token)]) break;
    }
    return end;
  }

  /** Visits each run, and the pieces of a run such as "Protectors of Kronos". */
  forEach(start: number, limit: number, visit: (start: number, end: number) => void): void {
    const { corpus } = this;
    const { tokens } = corpus;
    for (let at = start; at < limit; at++) {
      if (!hasCapital(tokens[at]) || corpus.isStopWord(tokens[at])) continue;
      const end = this.runEnd(at, limit);
      this.offer(at, end, visit);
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

  private offer(start: number, end: number, visit: (start: number, end: number) => void): void {
    if (end - start > 1 || (end > start && this.isProper(this.corpus.tokens[start]))) visit(start, end);
  }
}
