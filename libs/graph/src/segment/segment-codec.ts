import { createHash, hash } from 'node:crypto';
import { bytesOf, frameParts, integersOf, splitParts, versionOf } from '../parts';
import { textCountOf } from './packed-texts';
import { fragmentCountOf, ZONES, type Segment } from './segment';

export const SEGMENT_VERSION = 1;
const MAGIC = 0x47455354;

export class SegmentFormatError extends Error {}

type SegmentContent = Omit<Segment, 'hash'>;
type Summary = Pick<Segment, 'documentId' | 'links' | 'isRated'>;

/** The integers come first, so that they are aligned and can be read where they lie. */
function chunks(segment: SegmentContent): Iterable<Uint8Array> {
  const { documentId, links, isRated, tokens, zoneStarts, repeats, shapes, lexicon, passages } = segment;
  const integers = [tokens, zoneStarts, repeats, shapes, lexicon.bounds, passages.bounds].map(bytesOf);
  const summary = Buffer.from(JSON.stringify({ documentId, links, isRated }));
  return frameParts(MAGIC, SEGMENT_VERSION, [...integers, summary, lexicon.bytes, passages.bytes]);
}

export function hashSegment(segment: SegmentContent): string {
  const digest = createHash('sha256');
  for (const chunk of chunks(segment)) digest.update(chunk);
  return digest.digest('hex');
}

/** Spreading would give each segment a hidden class of its own, and slow every pass over a case's segments. */
export function withHash(content: SegmentContent, hash: string): Segment {
  return Object.assign(content, { hash });
}

export function encodeSegment(segment: Segment): Uint8Array {
  return Buffer.concat([...chunks(segment)]);
}

/**
 * The segment keeps the bytes, so leave them as they are. Its hash is taken from them, so a segment altered in
 * storage yields another graph hash.
 */
export function decodeSegment(bytes: Uint8Array): Segment {
  const version = versionOf(bytes, MAGIC);
  if (version === undefined) throw new SegmentFormatError('This is not a segment.');
  if (version !== SEGMENT_VERSION) {
    throw new SegmentFormatError(
      `This segment has format ${version}; this release reads ${SEGMENT_VERSION}.`,
    );
  }
  try {
    return withHash(readContent(splitParts(bytes)), hash('sha256', bytes));
  } catch (cause) {
    throw new SegmentFormatError('This segment is damaged.', { cause });
  }
}

function readContent(parts: Buffer[]): SegmentContent {
  const [tokens, zoneStarts, repeats, shapes, wordBounds, passageBounds] = parts.slice(0, -3).map(integersOf);
  const [summary, words, texts] = parts.slice(-3);
  const { documentId, links, isRated } = JSON.parse(summary.toString()) as Summary;
  const [lexicon, passages] = [
    { bytes: words, bounds: wordBounds },
    { bytes: texts, bounds: passageBounds },
  ];
  const content = { documentId, links, isRated, tokens, zoneStarts, repeats, shapes, lexicon, passages };
  const count = fragmentCountOf(content);
  const fits =
    [repeats.length, textCountOf(passages), (zoneStarts.length - 1) / ZONES].every(
      (each) => each === count,
    ) && [lexicon, passages].every(({ bytes, bounds }) => bounds.at(-1) === bytes.length);
  if (!fits) throw new RangeError('Its parts do not fit each other.');
  return content;
}
