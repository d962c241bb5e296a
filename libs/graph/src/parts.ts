/** The layout of every stored format here: a magic number and a version, then each part behind its length. */
export const HEADER_BYTES = 8;

/** Integers are written in the machine's byte order: little-endian wherever the product runs. */
export function bytesOf(integers: Int32Array): Uint8Array {
  return new Uint8Array(integers.buffer, integers.byteOffset, integers.byteLength);
}

export function* frameParts(
  magic: number,
  version: number,
  parts: Iterable<Uint8Array>,
): Generator<Uint8Array> {
  yield bytesOf(Int32Array.of(magic, version));
  for (const part of parts) yield* [bytesOf(Int32Array.of(part.length)), part];
}

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Undefined when the bytes are of another kind. */
export function versionOf(bytes: Uint8Array, magic: number): number | undefined {
  const buffer = bufferOf(bytes);
  return buffer.length >= HEADER_BYTES && buffer.readInt32LE(0) === magic ? buffer.readInt32LE(4) : undefined;
}

export function splitParts(bytes: Uint8Array): Buffer[] {
  const buffer = bufferOf(bytes);
  const found: Buffer[] = [];
  for (let at = HEADER_BYTES; at < buffer.length;) {
    const end = at + 4 + buffer.readUInt32LE(at);
    if (end > buffer.length) throw new RangeError('A part runs past the end.');
    found.push(buffer.subarray(at + 4, end));
    at = end;
  }
  return found;
}

/** A view where the part is aligned, and otherwise a copy. */
export function integersOf(part: Uint8Array): Int32Array {
  const { buffer, byteOffset } = part.byteOffset % 4 === 0 ? part : new Uint8Array(part);
  return new Int32Array(buffer, byteOffset, part.length / 4);
}
