import { IntList } from '../int-list';
import * as characters from './characters';
import { looksLikeIdentifier } from './codes';
import { compoundAt, gluedLength, isPlainNumber, mayGoOn } from './compounds';
import { hashStep, SpellingTable } from './spelling-table';
import {
  AFTER_AT_SIGN,
  ALL_CAPITALS,
  CAPITAL,
  GAP_JOINED,
  GAP_PAUSE,
  GAP_SENTENCE,
  GAP_SPACE,
  TOKEN_SHIFT,
} from './tokens';
import { joinedVariants, variantsOfWord } from './variants';
import { foldWord, stemWord } from './words';

const { characterClasses, classify, FULL_STOP, JOINER, LETTER, LINE_END, PAUSE, SPACE, UNSPACED } =
  characters;

/** The tables are parallel, and a token's word number indexes them. */
export interface TokenizedText {
  tokens: Int32Array;
  spellings: string[];
  /** Without case or accents. Names are compared on these. */
  words: string[];
  /** Stemmed; empty for a stop word. Keywords are compared on these. */
  terms: string[];
}

const ABBREVIATION = /^(\p{Lu}(?:\. ?\p{Lu})*|Mr|Mrs|Ms|Dr|St|Mt|Prof|Gen|Col|Lt|Sgt|Capt|Rev|Gov|Sen|vs)$/u;
const LONGEST_ABBREVIATION = 10;
/** No spelling of an account or a reference is longer. */
const LONGEST_CODE = 64;
const BROKEN_LINE = /[-‐]\r?\n[ \t]*(?=\p{Ll})/uy;
const PLAIN_NAME = /^[A-Z][a-z]*$/;
const HAS_LOWER_CASE = /\p{Ll}/u;
const STARTS_WITH_CAPITAL = /^[\p{Lu}\p{Lt}]/u;

function caseOf(spelling: string): number {
  const first = spelling.charCodeAt(0);
  if (first >= 0x61 && first <= 0x7a) return 0;
  if (PLAIN_NAME.test(spelling)) return CAPITAL;
  if (!STARTS_WITH_CAPITAL.test(spelling)) return 0;
  // The capitals of a reference do not make it a name.
  if (looksLikeIdentifier(spelling)) return 0;
  return spelling.length === 1 || HAS_LOWER_CASE.test(spelling) ? CAPITAL : CAPITAL | ALL_CAPITALS;
}

function withCapitals(tokens: Int32Array, capitals: Uint8Array): Int32Array {
  const shift = TOKEN_SHIFT;
  for (let at = 0; at < tokens.length; at++) tokens[at] |= capitals[tokens[at] >> shift];
  return tokens;
}

function classAt(text: string, at: number): number {
  if (at >= text.length) return SPACE;
  const code = text.charCodeAt(at);
  return characterClasses[code] || classify(code);
}

/** Turns any number of texts into one stream of tokens over one vocabulary. */
export class Tokenizer {
  private readonly table = new SpellingTable();
  private readonly tokens = new IntList(256);
  private readonly variants = new Set<string>();
  private readonly variantsByWord = new Map<number, string[]>();

  get tokenCount(): number {
    return this.tokens.length;
  }

  add(text: string): void {
    let gap = GAP_SENTENCE;
    for (let at = 0; at < text.length;) {
      const after = this.addPlainWords(text, at, gap);
      if (after > at) gap = GAP_SPACE;
      if ((at = after) === text.length) return;
      const kind = classAt(text, at);
      if (kind === LETTER || kind === UNSPACED) {
        at = kind === LETTER ? this.addWord(text, at, gap) : this.addPairs(text, at, gap);
        gap = GAP_JOINED;
      } else {
        if (gap !== GAP_SENTENCE)
          gap = Math.max(gap, kind === SPACE ? GAP_SPACE : this.gapAt(text, at, kind));
        at++;
      }
    }
  }

  /** The other spellings of what was added since the last call. */
  takeVariants(): string[] {
    if (this.variants.size === 0) return [];
    const variants = [...this.variants];
    this.variants.clear();
    return variants;
  }

  /** Adds those spellings, each as a token that stands alone. */
  addVariants(): void {
    for (const variant of this.takeVariants()) this.push(this.table.add(variant), GAP_SENTENCE);
  }

  finish(): TokenizedText {
    const { spellings } = this.table;
    const capitals = new Uint8Array(spellings.length);
    const [words, terms]: string[][] = [[], []];
    for (let at = 0; at < spellings.length; at++) {
      capitals[at] = caseOf(spellings[at]);
      words.push(foldWord(spellings[at]));
      terms.push(stemWord(words[at], spellings[at]));
    }
    return { tokens: withCapitals(this.tokens.toArray(), capitals), spellings, words, terms };
  }

  /** Most words are ASCII letters that end in lower case before a space. Returns where a run of those ends. */
  private addPlainWords(text: string, start: number, gap: number): number {
    const { table, tokens } = this;
    for (let at = start, hash = 0, last = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) {
        hash = hashStep(hash, (last = code));
        continue;
      }
      if (code !== 0x20 || last < 0x61) break;
      tokens.push((table.numberOf(text, start, at, hash) << TOKEN_SHIFT) | gap);
      start = at + 1;
      gap = GAP_SPACE;
      hash = last = 0;
    }
    return start;
  }

  private addWord(text: string, start: number, gap: number): number {
    let hash = 0;
    let end = start;
    let hasDigit = false;
    let bits = 0;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if ((characterClasses[code] || classify(code)) === LETTER) {
        hash = hashStep(hash, code);
        bits |= code;
        if (code <= 0x39) hasDigit = true;
        continue;
      }
      // A word hyphenated at the end of a line is one word; folding drops the hyphen.
      if (characterClasses[code] !== JOINER) break;
      BROKEN_LINE.lastIndex = end;
      if (!BROKEN_LINE.test(text)) break;
      end = BROKEN_LINE.lastIndex - 1;
    }
    const mayBeCode = hasDigit ? !isPlainNumber(text, start) : mayGoOn(text, start, end);
    if (mayBeCode && end - start <= LONGEST_CODE) return this.addCode(text, start, end, gap);
    const number = this.table.numberOf(text, start, end, hash);
    this.push(number, gap === GAP_PAUSE && isDomain(text, start) ? gap | AFTER_AT_SIGN : gap);
    if (bits > 0x7f) this.noteVariantsOf(number);
    return end;
  }

  /** A token that may be longer or shorter than the word at which it starts. */
  private addCode(text: string, start: number, wordEnd: number, gap: number): number {
    const word = text.slice(start, wordEnd);
    const span = compoundAt(text, start, wordEnd) ?? { start, end: start + gluedLength(word) };
    const number = this.table.add(text.slice(span.start, span.end));
    this.push(number, gap);
    this.noteVariantsOf(number);
    for (const variant of joinedVariants(text, start, span.end)) this.variants.add(variant);
    if (span.end < wordEnd) this.variants.add(word);
    return span.end;
  }

  private noteVariantsOf(word: number): void {
    let variants = this.variantsByWord.get(word);
    if (!variants) this.variantsByWord.set(word, (variants = variantsOfWord(this.table.spellings[word])));
    for (const variant of variants) this.variants.add(variant);
  }

  private push(word: number, gap: number): void {
    this.tokens.push((word << TOKEN_SHIFT) | gap);
  }

  /** Overlapping pairs of characters match words of any length without a dictionary. */
  private addPairs(text: string, start: number, gap: number): number {
    let end = start + 1;
    while (classAt(text, end) === UNSPACED) end++;
    for (let at = start; at === start || at < end - 1; at++) {
      const pairEnd = Math.min(at + 2, end);
      const hash = hashStep(hashStep(0, text.charCodeAt(at)), text.charCodeAt(pairEnd - 1));
      const number = this.table.numberOf(text, at, pairEnd, hash);
      this.push(number, at === start ? gap : GAP_JOINED);
    }
    return end;
  }

  private gapAt(text: string, at: number, kind: number): number {
    if (kind === PAUSE) return GAP_PAUSE;
    if (kind === JOINER) return classAt(text, at + 1) === LETTER ? GAP_JOINED : GAP_PAUSE;
    if (kind === LINE_END) return isWrappedLine(text, at) ? GAP_SPACE : GAP_SENTENCE;
    if (kind !== FULL_STOP) return GAP_SENTENCE;
    if (classAt(text, at + 1) === LETTER) return GAP_JOINED;
    const previous = this.table.spellings[this.tokens.items[this.tokens.length - 1] >> TOKEN_SHIFT];
    return previous.length <= LONGEST_ABBREVIATION && ABBREVIATION.test(previous) ? GAP_SPACE : GAP_SENTENCE;
  }
}

function isDomain(text: string, start: number): boolean {
  return text.charCodeAt(start - 1) === 0x40 && /[a-z]/.test(text[start]);
}

/** A long line that runs straight on into the next was broken by the page's width, not by its author. */
function isWrappedLine(text: string, lineEnd: number): boolean {
  const before = text.slice(Math.max(0, lineEnd - 130), lineEnd);
  const length = before.length - before.lastIndexOf('\n');
  return length > 60 && length < 130 && classAt(text, lineEnd + 1) === LETTER;
}

export function tokenize(text: string): TokenizedText {
  const tokenizer = new Tokenizer();
  tokenizer.add(text);
  return tokenizer.finish();
}
