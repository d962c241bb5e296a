import { bufferOf } from '../parts';

/** No word holds this character, and JSON escapes it. */
const END = '\x01';
/** They are joined in batches, because one string cannot hold a very large document. */
const TEXTS_PER_BATCH = 2000;

/**
 * Texts end to end, as UTF-8. A large case has tens of millions, and as strings of their own they would fill
 * the heap and slow every collection of it.
 */
export interface PackedTexts {
  bytes: Uint8Array;
  /** Where each text starts, and last the end. */
  bounds: Int32Array;
}

export function packTexts(count: number, textAt: (position: number) => string): PackedTexts {
  const batches: Buffer[] = [];
  for (let start = 0; start < count; start += TEXTS_PER_BATCH) {
    let batch = '';
    for (let at = start; at < Math.min(count, start + TEXTS_PER_BATCH); at++) batch += textAt(at) + END;
    batches.push(Buffer.from(batch));
  }
  const bytes = Buffer.concat(batches);
  const bounds = new Int32Array(count + 1);
  for (let at = 0; at < count; at++) bounds[at + 1] = bytes.indexOf(1, bounds[at]) + 1;
  return { bytes, bounds };
}

export function textCountOf({ bounds }: PackedTexts): number {
  return bounds.length - 1;
}

export function textAt({ bytes, bounds }: PackedTexts, position: number): string {
  return bufferOf(bytes).toString('utf8', bounds[position], bounds[position + 1] - 1);
}

/** A few thousand at a time. */
export function* batchesOf({ bytes, bounds }: PackedTexts): Generator<{ bytes: Buffer; count: number }> {
  for (let start = 0; start < bounds.length - 1; start += TEXTS_PER_BATCH) {
    const end = Math.min(start + TEXTS_PER_BATCH, bounds.length - 1);
    yield { bytes: bufferOf(bytes).subarray(bounds[start], bounds[end]), count: end - start };
  }
}

/** All of them as one string, each followed by one character that is no part of it. */
export function allText({ bytes }: PackedTexts): string {
  return bufferOf(bytes).toString();
}
