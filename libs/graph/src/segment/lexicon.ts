import type { TokenizedText } from '../text/tokenizer';

export type WordTables = Omit<TokenizedText, 'tokens'>;

/** The three entries of each of a segment's words. */
export const SPELLING = 0;
export const WORD = 1;
export const TERM = 2;
export const ENTRIES = 3;

/**
 * A segment's word tables as one string. A large case has tens of millions of entries, and as strings of their
 * own they would fill the heap and slow every collection of it.
 */
export interface Lexicon {
  text: string;
  /** Entry `e` of word `w` starts at `bounds[w * ENTRIES + e]`, and ends where the next starts. */
  bounds: Int32Array;
}

export function packLexicon({ spellings, words, terms }: WordTables): Lexicon {
  const entries: string[] = [];
  for (let word = 0; word < spellings.length; word++) entries.push(spellings[word], words[word], terms[word]);
  const bounds = new Int32Array(entries.length + 1);
  for (let at = 0; at < entries.length; at++) bounds[at + 1] = bounds[at] + entries[at].length;
  return { text: entries.join(''), bounds };
}

export function unpackLexicon(lexicon: Lexicon): WordTables {
  const table = (entry: number): string[] =>
    Array.from({ length: wordCountOf(lexicon) }, (_, word) => entryOf(lexicon, word, entry));
  return { spellings: table(SPELLING), words: table(WORD), terms: table(TERM) };
}

export function wordCountOf({ bounds }: Lexicon): number {
  return (bounds.length - 1) / ENTRIES;
}

export function entryOf({ text, bounds }: Lexicon, word: number, entry: number): string {
  return text.slice(bounds[word * ENTRIES + entry], bounds[word * ENTRIES + entry + 1]);
}
