import type { TokenizedText } from '../text/tokenizer';
import { allText, packTexts, textAt, textCountOf, type PackedTexts } from './packed-texts';

/** For each of a segment's words: its spelling, the folded word and its term, with a NUL between them. */
export type Lexicon = PackedTexts;

export function packLexicon({ spellings, words, terms }: TokenizedText): Lexicon {
  return packTexts(spellings.length, (at) => `${spellings[at]}\0${words[at]}\0${terms[at]}`);
}

export function spellingIn(lexicon: Lexicon, word: number): string {
  return textAt(lexicon, word).split('\0', 1)[0];
}

export function mapLexicon(lexicon: Lexicon, map: (word: string, term: string) => number): Int32Array {
  const text = allText(lexicon);
  const results = new Int32Array(textCountOf(lexicon));
  for (let at = 0, start = 0; at < results.length; at++) {
    const word = text.indexOf('\0', start) + 1;
    const term = text.indexOf('\0', word) + 1;
    const end = text.indexOf('\x01', term);
    results[at] = map(text.slice(word, term - 1), text.slice(term, end));
    start = end + 1;
  }
  return results;
}
