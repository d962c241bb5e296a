/** A growing list of 32-bit integers, off the JavaScript heap. */
export class IntList {
  items: Int32Array;
  length = 0;

  constructor(capacity = 64) {
    this.items = new Int32Array(Math.max(capacity, 4));
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length + (this.length >> 1) + 1);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  /** Takes the array over, in place of what the list holds. */
  adopt(items: Int32Array): void {
    this.items = items;
    this.length = items.length;
  }

  toArray(): Int32Array {
    return this.items.slice(0, this.length);
  }
}
