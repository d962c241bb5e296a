import { createHash, hash } from 'node:crypto';
import { bytesOf, copyIntegers, frameParts, splitParts, versionOf } from '../parts';
import { packLexicon, unpackLexicon, type WordTables } from './lexicon';
import type { Segment, StoredPassage } from './segment';

export const SEGMENT_VERSION = 1;
const MAGIC = 0x47455354;
/** Passages are written in batches, because one string cannot hold a very large document. */
const PASSAGES_PER_PART = 2000;

export class SegmentFormatError extends Error {}

type SegmentContent = Omit<Segment, 'hash' | 'lexicon'> & WordTables;

function* parts(segment: SegmentContent): Generator<Uint8Array> {
  const { documentId, links, spellings, words, terms, passages } = segment;
  yield Buffer.from(JSON.stringify({ documentId, links, spellings, words, terms }));
  yield* [segment.tokens, segment.zoneStarts, segment.repeats, segment.shapes].map(bytesOf);
  for (let start = 0; start < passages.length; start += PASSAGES_PER_PART) {
    yield Buffer.from(JSON.stringify(passages.slice(start, start + PASSAGES_PER_PART)));
  }
}

function chunks(segment: SegmentContent): Iterable<Uint8Array> {
  return frameParts(MAGIC, SEGMENT_VERSION, parts(segment));
}

export function sealSegment(segment: SegmentContent): Segment {
  const digest = createHash('sha256');
  for (const chunk of chunks(segment)) digest.update(chunk);
  return withHash(segment, digest.digest('hex'));
}

function withHash({ spellings, words, terms, ...rest }: SegmentContent, digest: string): Segment {
  return { ...rest, lexicon: packLexicon({ spellings, words, terms }), hash: digest };
}

export function encodeSegment(segment: Segment): Uint8Array {
  return Buffer.concat([...chunks({ ...segment, ...unpackLexicon(segment.lexicon) })]);
}

/** The hash is taken from the bytes, so a segment altered in storage yields another graph hash. */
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

function readContent([tables, tokens, zoneStarts, repeats, shapes, ...batches]: Buffer[]): SegmentContent {
  const content: SegmentContent = {
    ...(JSON.parse(tables.toString()) as SegmentContent),
    tokens: copyIntegers(tokens),
    zoneStarts: copyIntegers(zoneStarts),
    repeats: copyIntegers(repeats),
    shapes: copyIntegers(shapes),
    passages: batches.flatMap((batch) => JSON.parse(batch.toString()) as StoredPassage[]),
  };
  if (content.passages.length !== content.repeats.length) throw new RangeError('Passages are missing.');
  return content;
}
