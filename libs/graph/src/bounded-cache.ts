/** Remembers what was derived for each fragment, and forgets it all when full. */
export class BoundedCache<Value> {
  private readonly values = new Map<number, Value>();

  constructor(private readonly capacity: number) {}

  get(fragment: number, derive: () => Value): Value {
    if (!this.values.has(fragment)) {
      if (this.values.size === this.capacity) this.values.clear();
      this.values.set(fragment, derive());
    }
    return this.values.get(fragment)!;
  }
}
