import { segmentContentOf } from './build-segment';
import { spellingIn } from './lexicon';
import { textCountOf } from './packed-texts';
import { recoverCells } from './row-cells';
import { passageOf, ROW, type SegmentContent } from './segment';
import type { Passage } from './source-document';

/** Format 1 had no variants. Its first three zones were those of today. */
export const ZONES_IN_FORMAT_1 = 4;

/** Tokenizes the passages of format 1 again. Their order and locators stay, and so do their ids. */
export function upgradeSegment(old: SegmentContent): SegmentContent {
  const { documentId, links, lexicon, tokens, zoneStarts, shapes } = old;
  const wordCount = shapes.includes(ROW) ? textCountOf(lexicon) : 0;
  const spellings = Array.from({ length: wordCount }, (_, word) => spellingIn(lexicon, word));
  const passages = Array.from(shapes, (shape, position): Passage => {
    const passage = passageOf(old, position);
    if (shape !== ROW) return passage;
    const starts = zoneStarts.subarray(position * ZONES_IN_FORMAT_1);
    const zone = (at: number): Int32Array => tokens.subarray(starts[at], starts[at + 1]);
    return { ...passage, fields: recoverCells(passage.text, zone, spellings) };
  });
  return segmentContentOf({ id: documentId, passages, links });
}
