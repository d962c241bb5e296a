import type { CaseFile, Fragment, Locator } from '@trails/contracts';
import type { Steps } from '../building/steps';
import type { Lexicon } from './lexicon';
import { batchesOf, textAt, type PackedTexts } from './packed-texts';
import type { Passage } from './source-document';

/** Each passage's tokens come in five zones. Context and variants can match a question but hold no names. */
export const HEADING = 0;
export const BODY = 1;
export const CONTEXT = 2;
/** Other spellings of what the passage holds, in no order: see `text/variants.ts`. */
export const VARIANTS = 3;
export const SOURCE = 4;
export const ZONES = 5;

/** What sort of thing a passage is: one that stands alone, a stretch of running text, or a row of a table. */
export const RECORD = 0;
export const PROSE = 1;
export const ROW = 2;

export type StoredPassage = Omit<Passage, 'fields'>;

/** One document, tokenized once and never changed. Nothing in it depends on the rest of the case. */
export interface Segment {
  documentId: string;
  /** SHA-256 of the segment's bytes, in the format that it was first stored in. */
  hash: string;
  /** Each is a `StoredPassage` as JSON. */
  passages: PackedTexts;
  /** Whether any passage states a reliability. */
  isRated: boolean;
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

export type SegmentContent = Omit<Segment, 'hash'>;

export function locatorKey({ sheetNumber, page, row, line, start }: Locator): string {
  const part = (letter: string, value?: number): string => (value === undefined ? '' : letter + value);
  return part('s', sheetNumber) + part('p', page) + part('r', row) + part('l', line) + part('o', start);
}

export function fragmentCountOf({ shapes }: Pick<Segment, 'shapes'>): number {
  return shapes.length;
}

export function passageOf({ passages }: SegmentContent, position: number): StoredPassage {
  return JSON.parse(textAt(passages, position)) as StoredPassage;
}

/** JSON escapes the quotation marks inside a string, so no text can look like this. */
const STORED_SOURCE = /,"source":("(?:[^"\\]|\\.)*")/g;

/** How many passages have each source, or none. Parsing them whole would cost several times as much. */
export function* countSourcesIn({ passages }: Segment): Steps<Map<string | undefined, number>> {
  const counts = new Map<string | undefined, number>();
  const add = (source: string | undefined, count: number): unknown =>
    counts.set(source, (counts.get(source) ?? 0) + count);
  for (const { bytes, count } of batchesOf(passages)) {
    // Latin-1 is a plain copy, with a character for each byte, so only the sources need decoding.
    const found = [...bytes.toString('latin1').matchAll(STORED_SOURCE)];
    for (const [, source] of found) add(JSON.parse(Buffer.from(source, 'latin1').toString()) as string, 1);
    if (found.length < count) add(undefined, count - found.length);
    yield;
  }
  return counts;
}

export function fragmentIdOf(
  { documentId, repeats }: Pick<Segment, 'documentId' | 'repeats'>,
  position: number,
  locator: Locator,
): string {
  const repeat = repeats[position];
  return `${documentId}-${locatorKey(locator) || 'f'}${repeat === 0 ? '' : `n${repeat}`}`;
}

export function segmentFragments(segment: Segment): Fragment[] {
  return Array.from({ length: fragmentCountOf(segment) }, (_, position) => {
    const passage = passageOf(segment, position);
    return {
      id: fragmentIdOf(segment, position, passage.locator),
      documentId: segment.documentId,
      ...passage,
    };
  });
}
