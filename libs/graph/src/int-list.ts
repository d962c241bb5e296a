/** A growing list of 32-bit integers, off the JavaScript heap. Growing leaves the earlier `items` as they were. */
export class IntList {
  items: Int32Array;
  length = 0;

  constructor(capacity = 64) {
    this.items = new Int32Array(Math.max(capacity, 4));
  }

  push(value: number): void {
    if (this.length === this.items.length) this.reserve(1);
    this.items[this.length++] = value;
  }

  /** Makes room for this many more, and to spare. Room that is never written to takes no memory. */
  reserve(count: number): void {
    const needed = this.length + count;
    if (needed <= this.items.length) return;
    const larger = new Int32Array(needed + (needed >> 1));
    larger.set(this.items.subarray(0, this.length));
    this.items = larger;
  }

  /** Lengthens a list that has never been shortened, with zeros. */
  padTo(length: number): void {
    this.reserve(length - this.length);
    this.length = Math.max(this.length, length);
  }

  toArray(): Int32Array {
    return this.items.slice(0, this.length);
  }
}
