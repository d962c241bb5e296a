import { fstatSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';

/** Before each part: its length, and the CRC-32 of all the parts up to its end. */
const FRAME_BYTES = 8;
/** The system reads less than 2 GB at a time. */
const READ_BYTES = 2 ** 30;

export class DamagedPartError extends Error {}

export function* framed(parts: Iterable<Uint8Array>): Generator<Uint8Array> {
  let checksum = 0;
  for (const part of parts) {
    const frame = Buffer.alloc(FRAME_BYTES);
    checksum = extended(checksum, part);
    frame.writeUInt32LE(part.length, 0);
    frame.writeUInt32LE(checksum, 4);
    yield* [frame, part];
  }
}

/** Reads what `framed` wrote. Each part gets memory of its own, so its integers can be read where they lie. */
export class PartReader {
  private readonly size: number;
  private checksum = 0;

  constructor(
    private readonly file: number,
    private position: number,
  ) {
    this.size = fstatSync(file).size;
  }

  get isAtEnd(): boolean {
    return this.position === this.size;
  }

  next(): Buffer {
    const frame = this.read(FRAME_BYTES);
    const part = this.read(frame.readUInt32LE(0));
    this.checksum = extended(this.checksum, part);
    if (this.checksum !== frame.readUInt32LE(4)) throw new DamagedPartError();
    return part;
  }

  private read(length: number): Buffer {
    if (this.position + length > this.size) throw new DamagedPartError();
    const bytes = Buffer.allocUnsafeSlow(length);
    for (let at = 0; at < length;) {
      const gained = readSync(this.file, bytes, at, Math.min(length - at, READ_BYTES), this.position + at);
      if (gained === 0) throw new DamagedPartError();
      at += gained;
    }
    this.position += length;
    return bytes;
  }
}

/** zlib starts afresh when it is given an empty buffer that has no memory behind it. */
function extended(checksum: number, part: Uint8Array): number {
  return part.length === 0 ? checksum : crc32(part, checksum);
}
