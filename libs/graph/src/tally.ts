/** Sums positive amounts by key. It is made once per graph; clearing costs only what was added. */
export class Tally {
  readonly amounts: Int32Array;
  readonly keys: Int32Array;
  size = 0;

  constructor(keyCount: number) {
    this.amounts = new Int32Array(keyCount);
    this.keys = new Int32Array(keyCount);
  }

  /** Itself if it is large enough, or else a larger one. */
  withRoomFor(keyCount: number): Tally {
    return keyCount <= this.amounts.length ? this : new Tally(keyCount + (keyCount >> 2));
  }

  add(key: number, amount: number): void {
    if (amount <= 0) return;
    if (this.amounts[key] === 0) this.keys[this.size++] = key;
    this.amounts[key] += amount;
  }

  /** The keys with the largest sums, largest first; of equals, the one added first. */
  largest(limit: number, accepts: (key: number) => boolean = () => true): number[] {
    const { amounts, keys } = this;
    const best: number[] = [];
    let threshold = 0;
    for (let at = 0; at < this.size; at++) {
      const key = keys[at];
      if (amounts[key] <= threshold || !accepts(key)) continue;
      let place = Math.min(best.length, limit - 1);
      for (; place > 0 && amounts[best[place - 1]] < amounts[key]; place--) best[place] = best[place - 1];
      best[place] = key;
      if (best.length === limit) threshold = amounts[best[limit - 1]];
    }
    return best;
  }

  clear(): void {
    for (let at = 0; at < this.size; at++) this.amounts[this.keys[at]] = 0;
    this.size = 0;
  }
}
