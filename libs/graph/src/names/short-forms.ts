import type { Corpus } from '../corpus';
import { MAX_WEIGHT, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { wordOf } from '../text/tokens';
import { NO_NAME, USE_SHIFT, type NameDictionary } from './name-dictionary';
import { SIGHTINGS } from './sightings';

/**
 * A word that is used alone far more often than in a full name stands for something of its own. Uses are
 * compared by their binary digits, so that one more use seldom changes anything.
 */
const MAX_EXTRA_DIGITS = 2;

/** The words that can stand for a full name: the first and the last of its tokens. */
export function shortFormsOf(phrase: Int32Array): number[] {
  return [wordOf(phrase[0]), wordOf(phrase[phrase.length - 1])];
}

/**
 * Within one document, "Isia" or "Vann" alone means Isia Vann, provided that the document has no other
 * full name with that word. So a surname that two people share never merges them.
 */
export class ShortForms {
  private segment = -1;
  /** In that segment: for a word, the one full name that has it, or `NO_NAME` when there are several. */
  private readonly fullNames = new Map<number, number>();

  constructor(
    private readonly corpus: Corpus,
    private readonly dictionary: NameDictionary,
    private readonly sightings: SparseRows,
  ) {}

  /** The full name that a word stands for in a fragment, or `NO_NAME`. Ask in the fragments' order. */
  fullNameOf(fragment: number, word: number): number {
    const { dictionary } = this;
    if (this.corpus.fragments.segmentOf[fragment] !== this.segment) this.readSegmentOf(fragment);
    const full = this.fullNames.get(word) ?? NO_NAME;
    if (full === NO_NAME) return NO_NAME;
    const extraDigits = (dictionary.stateOfWord(word) >> USE_SHIFT) - (dictionary.stateOf(full) >> USE_SHIFT);
    return extraDigits <= MAX_EXTRA_DIGITS ? full : NO_NAME;
  }

  private readSegmentOf(fragment: number): void {
    const { fullNames } = this;
    const { segmentOf, firsts } = this.corpus.fragments;
    const { starts, ends, cells } = this.sightings;
    this.segment = segmentOf[fragment];
    fullNames.clear();
    for (let each = firsts[this.segment]; each < firsts[this.segment + 1]; each++) {
      for (let at = starts[each]; at < ends[each]; at++) {
        if ((cells[at] & MAX_WEIGHT) !== SIGHTINGS.fullName) continue;
        const name = cells[at] >> WEIGHT_BITS;
        for (const word of shortFormsOf(this.dictionary.tokensOf(name))) {
          fullNames.set(word, (fullNames.get(word) ?? name) === name ? name : NO_NAME);
        }
      }
    }
  }
}
