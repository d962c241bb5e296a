import { IntList } from '../int-list';

export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** Numbers each distinct spelling. A word that was seen before is found without making a string of it. */
export class SpellingTable {
  readonly spellings: string[] = [];
  private readonly hashes = new IntList();
  /** Open addressing; a slot holds a spelling's number plus one. */
  private slots = new Int32Array(64);

  numberOf(text: string, start: number, end: number, hash: number): number {
    const mask = this.slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; this.slots[slot] !== 0; slot = (slot + 1) & mask) {
      const known = this.slots[slot] - 1;
      if (this.hashes.items[known] === hash && spells(this.spellings[known], text, start, end)) return known;
    }
    this.slots[slot] = this.spellings.push(text.slice(start, end));
    this.hashes.push(hash);
    if (this.spellings.length * 2 > mask) this.grow();
    return this.spellings.length - 1;
  }

  private grow(): void {
    this.slots = new Int32Array(this.slots.length * 4);
    const mask = this.slots.length - 1;
    for (let known = 0; known < this.hashes.length; known++) {
      const hash = this.hashes.items[known];
      let slot = (hash ^ (hash >>> 15)) & mask;
      while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
      this.slots[slot] = known + 1;
    }
  }
}

function spells(spelling: string, text: string, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let at = start; at < end; at++) {
    if (spelling.charCodeAt(at - start) !== text.charCodeAt(at)) return false;
  }
  return true;
}
