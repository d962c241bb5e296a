import type { Transfer } from '../building/transfer';

export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = hashStep(hash, text.charCodeAt(at));
  return hash;
}

/** Numbers each distinct spelling. A word that was seen before is found without making a string of it. */
export class SpellingTable {
  spellings: string[] = [];
  /** Open addressing over pairs: a spelling's number plus one, and its hash. */
  private slots: Int32Array = new Int32Array(128);

  /** The spelling's number, which is the next if it is new. Equal spellings must come with equal hashes. */
  numberOf(text: string, start: number, end: number, hash: number): number {
    const slot = this.slotFor(text, start, end, hash);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    this.slots[slot] = this.spellings.push(detached(text.slice(start, end)));
    this.slots[slot + 1] = hash;
    if (this.spellings.length * 4 > this.slots.length) this.grow();
    return this.spellings.length - 1;
  }

  add(spelling: string): number {
    return this.numberOf(spelling, 0, spelling.length, hashOf(spelling));
  }

  find(spelling: string): number | undefined {
    const known = this.slots[this.slotFor(spelling, 0, spelling.length, hashOf(spelling))];
    return known === 0 ? undefined : known - 1;
  }

  transfer(state: Transfer): void {
    this.spellings = state.strings(this.spellings);
    this.slots = state.integers(this.slots);
  }

  private slotFor(text: string, start: number, end: number, hash: number): number {
    const { slots } = this;
    let slot = homeOf(hash, slots);
    for (; slots[slot] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot + 1] === hash && spells(this.spellings[slots[slot] - 1], text, start, end)) break;
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * (old.length < LARGE_TABLE ? 4 : 2)));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = homeOf(old[from + 1], slots);
      while (slots[slot] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}

/** V8 makes a slice of this many characters a view, which would keep the whole text alive. */
const SHORTEST_VIEW = 13;

function detached(slice: string): string {
  return slice.length < SHORTEST_VIEW ? slice : Buffer.from(slice).toString();
}

const LARGE_TABLE = 1 << 17;

/** By the hash's high bits, so that growing writes the new table from front to back. */
function homeOf(hash: number, slots: Int32Array): number {
  return (Math.imul(hash, 0x9e3779b1) >>> Math.clz32(slots.length - 1)) & ~1;
}

function spells(spelling: string, text: string, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let at = start; at < end; at++) {
    if (spelling.charCodeAt(at - start) !== text.charCodeAt(at)) return false;
  }
  return true;
}
