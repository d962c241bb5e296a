import type { Transfer } from './building/transfer';
import { bytesOf, frameParts, HEADER_BYTES, versionOf } from './parts';

const CHECKPOINT_VERSION = 2;
const MAGIC = 0x54504b43;
/** One string cannot hold all the words of a very large case. */
const STRINGS_PER_PART = 100_000;
/** No word holds it. JSON would take several times as long to read. */
const BETWEEN_STRINGS = '\0';
/** A restored list that had no room would be copied whole for the first document added. */
const ROOM_TO_GROW = 1.25;

/** The checkpoint is damaged, in another format, or of other segments. It is only a cache, so build without it. */
export class CheckpointError extends Error {}

/** The state as bytes. They are mostly views of the state itself, and hold only until it next changes. */
export function writeCheckpoint(transfer: (into: Transfer) => void): Iterable<Uint8Array> {
  const parts: (() => Uint8Array)[] = [];
  const json = <Value>(value: Value): Value => (parts.push(() => Buffer.from(JSON.stringify(value))), value);
  const integers = (items: Int32Array): Int32Array => (parts.push(() => bytesOf(items)), items);
  transfer({
    json,
    integers,
    list: ({ items, length }) => integers(items.subarray(0, length)),
    strings(strings) {
      for (let start = 0, count = json(strings.length); start < count; start += STRINGS_PER_PART) {
        parts.push(() => Buffer.from(strings.slice(start, start + STRINGS_PER_PART).join(BETWEEN_STRINGS)));
      }
      return strings;
    },
  });
  return frameParts(MAGIC, CHECKPOINT_VERSION, inTurn(parts));
}

function* inTurn(parts: (() => Uint8Array)[]): Generator<Uint8Array> {
  for (const part of parts) yield part();
}

/** Takes in a checkpoint's bytes, cut anywhere, without holding them twice. It serves one restore. */
export class CheckpointReader implements Transfer {
  private readonly parts: Buffer[] = [];
  private target = Buffer.alloc(HEADER_BYTES);
  private filled = 0;
  private expects: 'header' | 'length' | 'part' = 'header';

  push(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length || this.filled === this.target.length;) {
      const piece = bytes.subarray(at, at + this.target.length - this.filled);
      this.target.set(piece, this.filled);
      this.filled += piece.length;
      at += piece.length;
      if (this.filled === this.target.length) this.advance();
    }
  }

  list(list: Parameters<Transfer['list']>[0]): void {
    const { buffer, length } = this.next();
    list.items = new Int32Array(buffer);
    list.length = length / 4;
  }

  integers(): Int32Array {
    const { buffer, length } = this.next();
    return new Int32Array(buffer, 0, length / 4);
  }

  strings(): string[] {
    const strings: string[] = [];
    for (const count = this.json<number>(); strings.length < count;) {
      for (const each of this.next().toString().split(BETWEEN_STRINGS)) strings.push(each);
    }
    return strings;
  }

  json<Value>(): Value {
    return JSON.parse(this.next().toString()) as Value;
  }

  private next(): Buffer {
    const part = this.parts.shift();
    if (!part) throw new CheckpointError('This checkpoint is cut short.');
    return part;
  }

  private advance(): void {
    const { target, expects } = this;
    if (expects === 'header' && versionOf(target, MAGIC) !== CHECKPOINT_VERSION) {
      throw new CheckpointError(`This is not a checkpoint of format ${CHECKPOINT_VERSION}.`);
    }
    if (expects === 'part') this.parts.push(target);
    const length = expects === 'length' ? target.readUInt32LE() : 4;
    this.target = Buffer.from(new ArrayBuffer(4 * Math.ceil((length * ROOM_TO_GROW) / 4)), 0, length);
    this.filled = 0;
    this.expects = expects === 'length' ? 'part' : 'length';
  }
}
