import { createHash } from 'node:crypto';
import { bytesOf, frameParts } from '../parts';
import type { Segment, SegmentContent } from './segment';

export const SEGMENT_VERSION = 2;
export const SEGMENT_MAGIC = 0x47455354;

/** The integers come first, so that they are aligned and can be read where they lie. */
export function chunksOf(segment: SegmentContent): Iterable<Uint8Array> {
  const { documentId, links, isRated, tokens, zoneStarts, repeats, shapes, lexicon, passages } = segment;
  const integers = [tokens, zoneStarts, repeats, shapes, lexicon.bounds, passages.bounds].map(bytesOf);
  const summary = Buffer.from(JSON.stringify({ documentId, links, isRated }));
  return frameParts(SEGMENT_MAGIC, SEGMENT_VERSION, [...integers, summary, lexicon.bytes, passages.bytes]);
}

export function hashSegment(segment: SegmentContent): string {
  const digest = createHash('sha256');
  for (const chunk of chunksOf(segment)) digest.update(chunk);
  return digest.digest('hex');
}

/** Spreading would give each segment a hidden class of its own, and slow every pass over a case's segments. */
export function withHash(content: SegmentContent, hash: string): Segment {
  return Object.assign(content, { hash });
}
