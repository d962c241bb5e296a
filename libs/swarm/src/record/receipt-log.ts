import { hash } from 'node:crypto';
import { FEATURE_NAMES, type Scorer } from '../scoring/promise';
import { GIVEN_FACTORS, rivalry } from '../terrain/chain';
import { CHOICE_FACTORS, type Option } from '../tick/forage';
import type { Move, TickRecord } from '../tick/reduce';

export const RECEIPT_VERSION = 2;
const HASH_BYTES = 32;
const NONE = -1;
/** Bounds, in 32-bit integers, for reserving room. */
const HEADER_INTEGERS = 6;
const MOVE_INTEGERS =
  24 + FEATURE_NAMES.start.length + FEATURE_NAMES.step.length + GIVEN_FACTORS.length + CHOICE_FACTORS.length;

/**
 * A run's receipts, end to end. Each is its length in bytes, a body of little-endian 32-bit integers,
 * and the SHA-256 of the previous hash, the length and the body. The manifest's hash starts the chain.
 */
export class ReceiptLog {
  /** One for each tick, in hex. */
  readonly hashes: string[] = [];
  private buffer = Buffer.allocUnsafe(16_000);
  private view = new DataView(this.buffer.buffer, this.buffer.byteOffset);
  private end = HASH_BYTES;

  constructor(
    private readonly manifestHash: string,
    private readonly scorer: Scorer,
  ) {
    this.buffer.write(manifestHash, 'hex');
  }

  get head(): string {
    return this.hashes.at(-1) ?? this.manifestHash;
  }

  bytes(): Uint8Array {
    return new Uint8Array(this.buffer.subarray(HASH_BYTES, this.end));
  }

  append({ tick, moves, trailLevels, nameLevels }: TickRecord): void {
    this.reserve(
      4 * (HEADER_INTEGERS + moves.length * MOVE_INTEGERS + trailLevels.length + nameLevels.length) +
        HASH_BYTES,
    );
    const start = this.end;
    this.end += 4;
    this.write(RECEIPT_VERSION);
    this.write(tick);
    this.write(moves.length);
    for (const move of moves) this.writeMove(move);
    for (const levels of [trailLevels, nameLevels]) {
      this.write(levels.length);
      for (const level of levels) this.write(level);
    }
    this.view.setInt32(start, this.end - start + HASH_BYTES, true);
    const digest = hash('sha256', this.buffer.subarray(start - HASH_BYTES, this.end));
    this.end += this.buffer.write(digest, this.end, 'hex');
    this.hashes.push(digest);
  }

  private writeMove({ agent, framing, deposit, options }: Move): void {
    this.write(agent);
    this.write(framing);
    this.write(deposit);
    this.write(options.length);
    for (const option of options) this.writeOption(option);
    if (options.length === 0) return;
    const [chosen] = options;
    this.write(chosen.chain.previous?.promise ?? 0);
    this.write(rivalry(chosen.chain));
    for (const part of this.scorer.factorsOf(chosen.chain).parts) this.write(part);
    for (const factor of GIVEN_FACTORS) this.write(chosen.chain[factor]);
    for (const factor of CHOICE_FACTORS) this.write(chosen[factor]);
  }

  private writeOption({ chain, score }: Option): void {
    this.write(chain.previous?.place.fragment ?? NONE);
    this.write(chain.place.fragment);
    this.write(chain.edge?.strength ?? NONE);
    this.write(score);
  }

  private write(value: number): void {
    this.view.setInt32(this.end, value, true);
    this.end += 4;
  }

  private reserve(bytes: number): void {
    if (this.end + bytes <= this.buffer.length) return;
    const larger = Buffer.allocUnsafe(3 * (this.end + bytes));
    this.buffer.copy(larger, 0, 0, this.end);
    this.buffer = larger;
    this.view = new DataView(larger.buffer, larger.byteOffset);
  }
}

/** One receipt for each tick. Bytes that do not frame a receipt come last, as they are. */
export function splitReceipts(receipts: Uint8Array): Uint8Array[] {
  const view = new DataView(receipts.buffer, receipts.byteOffset, receipts.length);
  const found: Uint8Array[] = [];
  for (let start = 0; start < receipts.length;) {
    const stated = start + 4 <= receipts.length ? view.getUint32(start, true) : 0;
    const end = stated > HASH_BYTES ? start + stated : receipts.length;
    found.push(receipts.subarray(start, end));
    start = end;
  }
  return found;
}

/** The first tick whose receipts differ or that only one side has; null when both are the same. */
export function firstDifferentTick(left: Uint8Array, right: Uint8Array): number | null {
  if (Buffer.compare(left, right) === 0) return null;
  const [own, other] = [splitReceipts(left), splitReceipts(right)];
  const at = own.findIndex((receipt, tick) => !other[tick] || Buffer.compare(receipt, other[tick]) !== 0);
  return (at < 0 ? own.length : at) + 1;
}

/** The hash that receipts end in, or null where one does not follow from the one before. It needs no engine. */
export function followReceipts(manifestHash: string, receipts: Uint8Array): string | null {
  let head = manifestHash;
  for (const receipt of splitReceipts(receipts)) {
    head = hash('sha256', Buffer.concat([Buffer.from(head, 'hex'), receipt.subarray(0, -HASH_BYTES)]));
    if (Buffer.from(receipt.subarray(-HASH_BYTES)).toString('hex') !== head) return null;
  }
  return head;
}
