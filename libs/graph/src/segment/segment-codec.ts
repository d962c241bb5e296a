import { createHash, hash } from 'node:crypto';
import type { Segment, StoredPassage } from './segment';

export const SEGMENT_VERSION = 1;
const MAGIC = 0x47455354;
/** Passages are written in batches, because one string cannot hold a very large document. */
const PASSAGES_PER_PART = 2000;

export class SegmentFormatError extends Error {}

type SegmentContent = Omit<Segment, 'hash'>;

/** Integers are written in the machine's byte order: little-endian wherever the product runs. */
function bytesOf(integers: Int32Array): Uint8Array {
  return new Uint8Array(integers.buffer, integers.byteOffset, integers.byteLength);
}

function* parts(segment: SegmentContent): Generator<Uint8Array> {
  const { documentId, links, spellings, words, terms, passages } = segment;
  yield Buffer.from(JSON.stringify({ documentId, links, spellings, words, terms }));
  yield* [segment.tokens, segment.zoneStarts, segment.repeats, segment.shapes].map(bytesOf);
  for (let start = 0; start < passages.length; start += PASSAGES_PER_PART) {
    yield Buffer.from(JSON.stringify(passages.slice(start, start + PASSAGES_PER_PART)));
  }
}

/** A magic number and a version, then each part behind its length. */
function* chunks(segment: SegmentContent): Generator<Uint8Array> {
  yield bytesOf(Int32Array.of(MAGIC, SEGMENT_VERSION));
  for (const part of parts(segment)) yield* [bytesOf(Int32Array.of(part.length)), part];
}

export function hashSegment(segment: SegmentContent): string {
  const digest = createHash('sha256');
  for (const chunk of chunks(segment)) digest.update(chunk);
  return digest.digest('hex');
}

export function encodeSegment(segment: Segment): Uint8Array {
  return Buffer.concat([...chunks(segment)]);
}

/** The hash is taken from the bytes, so a segment altered in storage yields another graph hash. */
export function decodeSegment(bytes: Uint8Array): Segment {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.length < 8 || buffer.readInt32LE(0) !== MAGIC)
    throw new SegmentFormatError('This is not a segment.');
  const version = buffer.readInt32LE(4);
  if (version !== SEGMENT_VERSION) {
    throw new SegmentFormatError(
      `This segment has format ${version}; this release reads ${SEGMENT_VERSION}.`,
    );
  }
  try {
    return { ...readContent(splitParts(buffer)), hash: hash('sha256', bytes) };
  } catch (cause) {
    throw new SegmentFormatError('This segment is damaged.', { cause });
  }
}

function splitParts(buffer: Buffer): Buffer[] {
  const found: Buffer[] = [];
  for (let at = 8; at < buffer.length;) {
    const end = at + 4 + buffer.readUInt32LE(at);
    if (end > buffer.length) throw new RangeError('A part runs past the end.');
    found.push(buffer.subarray(at + 4, end));
    at = end;
  }
  return found;
}

function readContent([tables, tokens, zoneStarts, repeats, shapes, ...batches]: Buffer[]): SegmentContent {
  const integers = (part: Buffer): Int32Array => new Int32Array(new Uint8Array(part).buffer);
  const content: SegmentContent = {
    ...(JSON.parse(tables.toString()) as SegmentContent),
    tokens: integers(tokens),
    zoneStarts: integers(zoneStarts),
    repeats: integers(repeats),
    shapes: integers(shapes),
    passages: batches.flatMap((batch) => JSON.parse(batch.toString()) as StoredPassage[]),
  };
  if (content.passages.length !== content.repeats.length) throw new RangeError('Passages are missing.');
  return content;
}
