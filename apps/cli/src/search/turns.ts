const [NEXT, PRINTED] = [0, 1];
/** Answers wait in memory for their turn, so no thread goes further than this ahead of the output. */
const MAX_AHEAD = 256;

/** Hands each question of a batch to the first thread that asks. The threads share `counters`. */
export class Turns {
  constructor(
    private readonly count: number,
    readonly counters = new Int32Array(new SharedArrayBuffer(8)),
  ) {}

  /** The questions before this one are printed. */
  advanceTo(index: number): void {
    Atomics.store(this.counters, PRINTED, index);
    Atomics.notify(this.counters, PRINTED);
  }

  /** Undefined when there is no question to take just now. */
  claim(): number | undefined {
    for (;;) {
      const [next, printed] = [Atomics.load(this.counters, NEXT), Atomics.load(this.counters, PRINTED)];
      const index = Math.max(next, printed);
      if (index >= Math.min(this.count, printed + MAX_AHEAD)) return undefined;
      if (Atomics.compareExchange(this.counters, NEXT, next, index + 1) === next) return index;
    }
  }

  /** Claims questions until none is left, and sleeps while the output is too far behind. */
  *[Symbol.iterator](): Generator<number> {
    while (Atomics.load(this.counters, NEXT) < this.count) {
      const printed = Atomics.load(this.counters, PRINTED);
      const index = this.claim();
      if (index === undefined) Atomics.wait(this.counters, PRINTED, printed);
      else yield index;
    }
  }
}
