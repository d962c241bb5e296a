import type { FragmentTable } from './fragment-table';
import { spellingIn } from './segment/lexicon';
import { BODY, CONTEXT, ZONES } from './segment/segment';
import { gapBefore, renumber, wordOf } from './text/tokens';
import type { TokenizedText } from './text/tokenizer';
import { stemWord } from './text/words';
import { NO_TERM, UNKNOWN_WORD, wordKey, type Vocabulary } from './vocabulary';

export { NO_TERM, wordKey };

/** Where each of a fragment's zones starts, and where the last ends. */
export const BOUNDS_PER_FRAGMENT = ZONES + 1;

/**
 * The tokens of one version's fragments, over one vocabulary. Versions share the stream and the vocabulary,
 * so positions and the numbers of words and terms follow the order of arrival: no result may depend on them.
 */
export class Corpus {
  /** Folded, by number. */
  readonly words: readonly string[];
  /** Stemmed, by number. */
  readonly terms: readonly string[];
  readonly termOfWord: Int32Array;
  readonly wordCount: number;
  readonly termCount: number;
  readonly tokenCount: number;

  constructor(
    readonly fragments: FragmentTable,
    private readonly vocabulary: Vocabulary,
    readonly tokens: Int32Array,
    readonly zoneStarts: Int32Array,
  ) {
    this.words = vocabulary.words.spellings;
    this.terms = vocabulary.terms.spellings;
    this.termOfWord = vocabulary.termOfWord.items;
    this.wordCount = this.words.length;
    this.termCount = this.terms.length;
    this.tokenCount = fragments.segments.reduce((sum, segment) => sum + segment.tokens.length, 0);
  }

  /** For `ZONES`, the end of the fragment's last zone. */
  zoneStart(fragment: number, zone: number): number {
    return this.zoneStarts[fragment * BOUNDS_PER_FRAGMENT + zone];
  }

  bodyStart(fragment: number): number {
    return this.zoneStart(fragment, BODY);
  }

  bodyEnd(fragment: number): number {
    return this.zoneStart(fragment, CONTEXT);
  }

  /** The first position after `start` that has at least this gap before it, or else `limit`. */
  nextGap(start: number, limit: number, gap: number): number {
    let at = start + 1;
    while (at < limit && gapBefore(this.tokens[at]) < gap) at++;
    return Math.min(at, limit);
  }

  /** The first position at which the fragment has the words of these tokens. */
  findPhrase(
    fragment: number,
    phrase: Int32Array,
    start = this.zoneStart(fragment, 0),
    limit = Infinity,
  ): number | undefined {
    const { tokens } = this;
    const first = wordOf(phrase[0]);
    const last = Math.min(limit, this.zoneStart(fragment, ZONES)) - phrase.length;
    for (let at = start; at <= last; at++) {
      if (wordOf(tokens[at]) !== first) continue;
      let length = 1;
      while (length < phrase.length && wordOf(tokens[at + length]) === wordOf(phrase[length])) length++;
      if (length === phrase.length) return at;
    }
    return undefined;
  }

  wordNumber(key: string): number {
    const number = this.vocabulary.words.find(key) ?? UNKNOWN_WORD;
    return number < this.wordCount ? number : UNKNOWN_WORD;
  }

  termNumber(stem: string): number | undefined {
    const number = this.vocabulary.terms.find(stem);
    return number !== undefined && number < this.termCount ? number : undefined;
  }

  /** The term of a folded word, or `NO_TERM`. It goes by the stem, since the word may be another version's. */
  termOf(word: string): number {
    return this.termNumber(stemWord(word, word)) ?? NO_TERM;
  }

  isStopWord(token: number): boolean {
    return this.termOfWord[wordOf(token)] === NO_TERM;
  }

  /** An outside text's tokens in this corpus's numbering. */
  translate(text: TokenizedText): Int32Array {
    const numbers = text.words.map((_, at) => this.wordNumber(wordKey(text, at)));
    return renumber(text.tokens, numbers, new Int32Array(text.tokens.length));
  }

  /** The tokens from `start` up to `end`, as their fragment spells them. */
  spell(fragment: number, start: number, end: number): string {
    const at = this.fragments.segmentOf[fragment];
    const offset = this.zoneStart(this.fragments.firsts[at], 0);
    const { tokens, lexicon } = this.fragments.segments[at];
    return spellWith((word) => spellingIn(lexicon, word), tokens, start - offset, end - offset);
  }
}

export function spellTokens({ tokens, spellings }: TokenizedText, start: number, end: number): string {
  return spellWith((word) => spellings[word], tokens, start, end);
}

function spellWith(spell: (word: number) => string, tokens: Int32Array, start: number, end: number): string {
  let text = '';
  for (let at = start; at < end; at++) text += (at === start ? '' : ' ') + spell(wordOf(tokens[at]));
  return text;
}
