import { Tokenizer } from '../text/tokenizer';
import { packLexicon } from './lexicon';
import { packTexts } from './packed-texts';
import { rowZones } from './row-zones';
import {
  BODY,
  CONTEXT,
  HEADING,
  locatorKey,
  PROSE,
  RECORD,
  ROW,
  SOURCE,
  VARIANTS,
  ZONES,
  type Segment,
  type SegmentContent,
  type StoredPassage,
} from './segment';
import { hashSegment, withHash } from './segment-bytes';
import type { Passage, SourceDocument } from './source-document';

export function buildSegment(document: SourceDocument): Segment {
  const content = segmentContentOf(document);
  return withHash(content, hashSegment(content));
}

export function segmentContentOf(document: SourceDocument): SegmentContent {
  const tokenizer = new Tokenizer();
  const zoneStarts = new Int32Array(document.passages.length * ZONES + 1);
  document.passages.forEach((passage, position) => {
    const zones = passage.fields ? rowZones(passage.fields) : undefined;
    zoneStarts[position * ZONES + HEADING] = tokenizer.tokenCount;
    tokenizer.add(zones?.person ?? passage.title ?? '');
    zoneStarts[position * ZONES + BODY] = tokenizer.tokenCount;
    for (const text of zones?.values ?? [passage.text]) tokenizer.add(text);
    zoneStarts[position * ZONES + CONTEXT] = tokenizer.tokenCount;
    tokenizer.add(zones?.columns ?? '');
    tokenizer.add(zones?.person ? (passage.title ?? '') : '');
    tokenizer.add(passage.locator.sheet ?? '');
    for (const recipient of passage.recipients ?? []) tokenizer.add(recipient);
    zoneStarts[position * ZONES + VARIANTS] = tokenizer.tokenCount;
    tokenizer.addVariants();
    zoneStarts[position * ZONES + SOURCE] = tokenizer.tokenCount;
    tokenizer.add(passage.source ?? '');
    tokenizer.takeVariants();
  });
  zoneStarts[zoneStarts.length - 1] = tokenizer.tokenCount;
  const text = tokenizer.finish();
  return {
    tokens: text.tokens,
    lexicon: packLexicon(text),
    documentId: document.id,
    passages: packTexts(document.passages.length, (at) => JSON.stringify(toStored(document.passages[at]))),
    isRated: document.passages.some(({ reliability }) => reliability !== undefined),
    zoneStarts,
    repeats: countRepeats(document.passages),
    shapes: Int32Array.from(document.passages, shapeOf),
    links: (document.links ?? []).map(({ from, to, type, strength, reason }) => {
      return { from, to, type, strength, reason };
    }),
  };
}

/** Copies properties in a fixed order, because the order shows in the segment's hash. JSON omits the undefined. */
function toStored(passage: Passage): StoredPassage {
  const { text, locator, key, title, date, source, reliability, kind, topic, recipients, thread, isQuoted } =
    passage;
  return { text, locator, key, title, date, source, reliability, kind, topic, recipients, thread, isQuoted };
}

function shapeOf({ fields, key, locator }: Passage): number {
  if (fields) return ROW;
  return locator.start !== undefined && locator.row === undefined && key === undefined ? PROSE : RECORD;
}

export function countRepeats(passages: Pick<Passage, 'locator'>[]): Int32Array {
  const seen = new Map<string, number>();
  return Int32Array.from(passages, ({ locator }) => {
    const key = locatorKey(locator);
    const repeat = seen.get(key) ?? 0;
    seen.set(key, repeat + 1);
    return repeat;
  });
}
