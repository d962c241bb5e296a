import type { Corpus } from '../corpus';
import { wordOf } from '../text/tokens';
import { NO_NAME } from './name-dictionary';
import type { NameSpans } from './name-spans';

/** A word used alone this many times more often than in a full name stands for something of its own. */
const MAX_USES_PER_FULL_USE = 4;

/**
 * Within one document, "Isia" or "Vann" alone means Isia Vann, provided that the document has no other
 * full name with that word. So a surname that two people share never merges them.
 */
export class ShortForms {
  /** By segment: for a word, the one full name that has it, or `NO_NAME` when there are several. */
  private readonly fullNames: Map<number, number>[] = [];
  /** By name, how often it is written out by itself. */
  private readonly uses: number[] = [];

  constructor(
    private readonly corpus: Corpus,
    private readonly spans: NameSpans,
  ) {}

  consider(fragment: number, name: number, start: number, end: number): void {
    const { tokens, fragments } = this.corpus;
    while (this.uses.length <= name) this.uses.push(0);
    this.uses[name]++;
    if (!this.spans.endsInSurname(start, end) || !this.spans.isProper(tokens[start])) return;
    const known = (this.fullNames[fragments.segmentOf[fragment]] ??= new Map());
    for (const word of [wordOf(tokens[start]), wordOf(tokens[end - 1])]) {
      known.set(word, (known.get(word) ?? name) === name ? name : NO_NAME);
    }
  }

  /** The full name that a one-word name stands for in a fragment, or `NO_NAME`. */
  fullNameOf(fragment: number, name: number, token: number): number {
    const full = this.fullNames[this.corpus.fragments.segmentOf[fragment]]?.get(wordOf(token)) ?? NO_NAME;
    return full !== NO_NAME && (this.uses[name] ?? 0) <= MAX_USES_PER_FULL_USE * this.uses[full]
      ? full
      : NO_NAME;
  }
}
