import { hash } from 'node:crypto';
import { integersOf, splitParts, versionOf } from '../parts';
import { textCountOf } from './packed-texts';
import { fragmentCountOf, ZONES, type Segment, type SegmentContent } from './segment';
import { chunksOf, SEGMENT_MAGIC, SEGMENT_VERSION, withHash } from './segment-bytes';
import { upgradeSegment, ZONES_IN_FORMAT_1 } from './upgrade-segment';

export class SegmentFormatError extends Error {}

type Summary = Pick<Segment, 'documentId' | 'links' | 'isRated'>;

/** An upgraded segment is written as it was stored, since graphs and runs know it by the hash of those bytes. */
const storedBytes = new WeakMap<Segment, Uint8Array>();

export function encodeSegment(segment: Segment): Uint8Array {
  return storedBytes.get(segment) ?? Buffer.concat([...chunksOf(segment)]);
}

/**
 * The segment keeps the bytes, so leave them as they are. Its hash is taken from them, so a segment altered in
 * storage yields another graph hash.
 */
export function decodeSegment(bytes: Uint8Array): Segment {
  const version = versionOf(bytes, SEGMENT_MAGIC);
  if (version === undefined) throw new SegmentFormatError('This is not a segment.');
  if (version < 1 || version > SEGMENT_VERSION) {
    throw new SegmentFormatError(
      `This segment has format ${version}; this release reads up to ${SEGMENT_VERSION}.`,
    );
  }
  try {
    const isOld = version === 1;
    const content = readContent(splitParts(bytes), isOld ? ZONES_IN_FORMAT_1 : ZONES);
    const segment = withHash(isOld ? upgradeSegment(content) : content, hash('sha256', bytes));
    if (isOld) storedBytes.set(segment, bytes);
    return segment;
  } catch (cause) {
    throw new SegmentFormatError('This segment is damaged.', { cause });
  }
}

function readContent(parts: Buffer[], zones: number): SegmentContent {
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
    [repeats.length, textCountOf(passages), (zoneStarts.length - 1) / zones].every(
      (each) => each === count,
    ) && [lexicon, passages].every(({ bytes, bounds }) => bounds.at(-1) === bytes.length);
  if (!fits) throw new RangeError('Its parts do not fit each other.');
  return content;
}
