/** A process keeps two generations, so at most twice this, however many graphs it has open. */
export const GENERATION_BYTES = 32_000_000;
const ENTRY_BYTES = 100;

type Generation = WeakMap<object, Map<number, unknown>>;

// Weak, so that what was derived from a graph goes when the graph does, as an erasure requires.
let recent: Generation = new WeakMap();
let earlier: Generation = new WeakMap();
let recentBytes = 0;

/**
 * Remembers what was derived for each fragment, name or term. All caches share one budget. When it is
 * spent, they forget what has not been used since it was last spent. That changes speed and no result.
 */
export class BoundedCache<Value extends NonNullable<unknown>> {
  /** `bytesOf` estimates what a value holds on the heap. */
  constructor(private readonly bytesOf: (value: Value) => number) {}

  get(key: number, derive: () => Value): Value {
    const known = recent.get(this)?.get(key);
    if (known !== undefined) return known as Value;
    const value = (earlier.get(this)?.get(key) as Value | undefined) ?? derive();
    if (recentBytes >= GENERATION_BYTES) [earlier, recent, recentBytes] = [recent, new WeakMap(), 0];
    recentBytes += ENTRY_BYTES + this.bytesOf(value);
    recent.set(this, (recent.get(this) ?? new Map<number, unknown>()).set(key, value));
    return value;
  }
}
