import type { FragmentTable } from './fragment-table';
import { BODY, CONTEXT, ZONES, type Segment } from './segment/segment';
import { NAME_PARTICLES, STOP_WORDS } from './text/stop-words';
import { gapBefore, TOKEN_SHIFT, wordOf } from './text/tokens';
import type { TokenizedText } from './text/tokenizer';

export const NO_TERM = -1;
const FLAG_MASK = (1 << TOKEN_SHIFT) - 1;

/** The tokens of every segment in one stream, renumbered over one vocabulary. */
export class Corpus {
  readonly tokens: Int32Array;
  /** Zone `z` of fragment `f` starts at token `zoneStarts[f * ZONES + z]`. */
  readonly zoneStarts: Int32Array;
  readonly wordNumbers = new Map<string, number>();
  readonly words: string[];
  readonly termNumbers = new Map<string, number>();
  /** Each word's term, or `NO_TERM` for a stop word. */
  readonly termOfWord: Int32Array;
  readonly isParticle: Uint8Array;

  constructor(readonly fragments: FragmentTable) {
    const { segments, firsts, count } = fragments;
    this.tokens = new Int32Array(segments.reduce((sum, segment) => sum + segment.tokens.length, 0));
    this.zoneStarts = new Int32Array(count * ZONES + 1);
    const termOfWord: number[] = [];
    let offset = 0;
    segments.forEach((segment, at) => {
      renumber(segment.tokens, this.learnWords(segment, termOfWord), this.tokens.subarray(offset));
      for (let zone = 0; zone < segment.zoneStarts.length; zone++) {
        this.zoneStarts[firsts[at] * ZONES + zone] = offset + segment.zoneStarts[zone];
      }
      offset += segment.tokens.length;
    });
    this.words = [...this.wordNumbers.keys()];
    // One number past the vocabulary stands for every word of a question that the case lacks.
    this.termOfWord = Int32Array.from([...termOfWord, NO_TERM]);
    this.isParticle = new Uint8Array(this.termOfWord.length);
    for (const particle of NAME_PARTICLES) {
      if (this.wordNumbers.has(particle)) this.isParticle[this.wordNumbers.get(particle)!] = 1;
    }
  }

  zoneStart(fragment: number, zone: number): number {
    return this.zoneStarts[fragment * ZONES + zone];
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

  isStopWord(token: number): boolean {
    return this.termOfWord[wordOf(token)] === NO_TERM;
  }

  /** An outside text's tokens in this corpus's numbering. */
  translate(text: TokenizedText): Int32Array {
    const numbers = text.words.map(
      (_, at) => this.wordNumbers.get(wordKey(text, at)) ?? this.wordNumbers.size,
    );
    return renumber(text.tokens, numbers, new Int32Array(text.tokens.length));
  }

  /** The tokens from `start` up to `end`, as their fragment spells them. */
  spell(fragment: number, start: number, end: number): string {
    const at = this.fragments.segmentOf[fragment];
    const offset = this.zoneStart(this.fragments.firsts[at], 0);
    return spellTokens(this.fragments.segments[at], start - offset, end - offset);
  }

  private learnWords(segment: Segment, termOfWord: number[]): number[] {
    return segment.terms.map((term, at) => {
      const number = numberFor(this.wordNumbers, wordKey(segment, at));
      if (number === termOfWord.length) termOfWord.push(term ? numberFor(this.termNumbers, term) : NO_TERM);
      return number;
    });
  }
}

/** "US" folds to a stop word but is not one, so it needs a number of its own. */
export function wordKey({ words, terms, spellings }: TokenizedText, at: number): string {
  const word = words[at];
  return word.length <= 3 && terms[at] !== '' && STOP_WORDS.has(word) ? spellings[at] : word;
}

export function spellTokens({ tokens, spellings }: TokenizedText, start: number, end: number): string {
  let text = '';
  for (let at = start; at < end; at++) text += (at === start ? '' : ' ') + spellings[wordOf(tokens[at])];
  return text;
}

function numberFor(numbers: Map<string, number>, key: string): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}

function renumber(tokens: Int32Array, numbers: number[], into: Int32Array): Int32Array {
  for (let at = 0; at < tokens.length; at++) {
    into[at] = (numbers[tokens[at] >> TOKEN_SHIFT] << TOKEN_SHIFT) | (tokens[at] & FLAG_MASK);
  }
  return into;
}
