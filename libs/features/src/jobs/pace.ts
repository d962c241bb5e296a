/** Tells whether something happens at least `count` times within `windowMs`. */
export class Pace {
  private readonly timesMs: number[] = [];

  constructor(
    private readonly count: number,
    private readonly windowMs: number,
  ) {}

  /** Counts one more. */
  isFastAt(nowMs: number): boolean {
    if (this.timesMs.push(nowMs) < this.count) return false;
    return nowMs - (this.timesMs.shift() as number) <= this.windowMs;
  }
}
