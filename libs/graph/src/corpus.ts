import type { FragmentTable } from './fragment-table';
import { BODY, CONTEXT, ZONES } from './segment/segment';
import { NAME_PARTICLES } from './text/stop-words';
import { gapBefore, TOKEN_SHIFT, wordOf } from './text/tokens';
import type { TokenizedText } from './text/tokenizer';
import { NO_TERM, wordKey, type Vocabulary } from './vocabulary';

export { NO_TERM, wordKey };

const FLAG_MASK = (1 << TOKEN_SHIFT) - 1;

/** The tokens of every segment in one stream, renumbered over one vocabulary. */
export class Corpus {
  readonly tokens: Int32Array;
  /** Zone `z` of fragment `f` starts at token `zoneStarts[f * ZONES + z]`. */
  readonly zoneStarts: Int32Array;
  readonly words: string[];
  readonly wordNumbers: Map<string, number>;
  readonly termNumbers: Map<string, number>;
  /** Each term's stem. */
  readonly terms: string[];
  readonly tokenCount: number;
  readonly termOfWord: Int32Array;
  readonly isParticle: Uint8Array;

  constructor(
    readonly fragments: FragmentTable,
    readonly vocabulary: Vocabulary,
  ) {
    const { segments, firsts, count } = fragments;
    ({
      wordNumbers: this.wordNumbers,
      termNumbers: this.termNumbers,
      termOfWord: this.termOfWord,
    } = vocabulary);
    this.words = [...this.wordNumbers.keys()];
    this.tokens = new Int32Array(segments.reduce((sum, segment) => sum + segment.tokens.length, 0));
    this.terms = [...this.termNumbers.keys()];
    this.tokenCount = this.tokens.length;
    this.zoneStarts = new Int32Array(count * ZONES + 1);
    let [tokenOffset, wordOffset] = [0, 0];
    segments.forEach(({ tokens, words, zoneStarts }, at) => {
      renumber(tokens, vocabulary.segmentWords.subarray(wordOffset), this.tokens.subarray(tokenOffset));
      for (let zone = 0; zone < zoneStarts.length; zone++) {
        this.zoneStarts[firsts[at] * ZONES + zone] = tokenOffset + zoneStarts[zone];
      }
      tokenOffset += tokens.length;
      wordOffset += words.length;
    });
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

  /** The term of a folded word; `NO_TERM` for a stop word, or one that the case lacks. */
  termOf(word: string): number {
    return this.termOfWord[this.wordNumbers.get(word) ?? this.wordNumbers.size];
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
}

export function spellTokens({ tokens, spellings }: TokenizedText, start: number, end: number): string {
  let text = '';
  for (let at = start; at < end; at++) text += (at === start ? '' : ' ') + spellings[wordOf(tokens[at])];
  return text;
}

function renumber(tokens: Int32Array, numbers: ArrayLike<number>, into: Int32Array): Int32Array {
  for (let at = 0; at < tokens.length; at++) {
    into[at] = (numbers[tokens[at] >> TOKEN_SHIFT] << TOKEN_SHIFT) | (tokens[at] & FLAG_MASK);
  }
  return into;
}
