import type { CaseFile, Fragment, Locator } from '@trails/contracts';
import type { Lexicon } from './lexicon';
import type { Passage } from './source-document';

/** Each passage's tokens come in four zones. Context can match a question but holds no names. */
export const HEADING = 0;
export const BODY = 1;
export const CONTEXT = 2;
export const SOURCE = 3;
export const ZONES = 4;

/** What sort of thing a passage is: one that stands alone, a stretch of running text, or a row of a table. */
export const RECORD = 0;
export const PROSE = 1;
export const ROW = 2;

export type StoredPassage = Omit<Passage, 'fields'>;

/** One document, tokenized once and never changed. Nothing in it depends on the rest of the case. */
export interface Segment {
  documentId: string;
  /** SHA-256 of the encoded segment. */
  hash: string;
  passages: StoredPassage[];
  /** Their word numbers index the lexicon. */
  tokens: Int32Array;
  lexicon: Lexicon;
  /** Zone `z` of passage `p` starts at token `zoneStarts[p * ZONES + z]`. */
  zoneStarts: Int32Array;
  /** For each passage, how many earlier ones have the same locator. Almost always 0. */
  repeats: Int32Array;
  /** For each passage: `RECORD`, `PROSE` or `ROW`. */
  shapes: Int32Array;
  links: CaseFile['links'];
}

export function locatorKey({ sheetNumber, page, row, line, start }: Locator): string {
  const part = (letter: string, value?: number): string => (value === undefined ? '' : letter + value);
  return part('s', sheetNumber) + part('p', page) + part('r', row) + part('l', line) + part('o', start);
}

export function fragmentIdOf(segment: Segment, position: number): string {
  const repeat = segment.repeats[position];
  const key = locatorKey(segment.passages[position].locator) || 'f';
  return `${segment.documentId}-${key}${repeat === 0 ? '' : `n${repeat}`}`;
}

export function segmentFragments(segment: Segment): Fragment[] {
  const { documentId, passages } = segment;
  return passages.map((passage, position) => ({
    id: fragmentIdOf(segment, position),
    documentId,
    ...passage,
  }));
}
