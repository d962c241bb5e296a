import type { Steps } from '../building/steps';
import { IntList } from '../int-list';

const FRAGMENTS_PER_STEP = 512;

let counting = new Int32Array(0);

/** Shared, so never to be changed. */
export function allFragments(count: number): Int32Array {
  if (counting.length < count) counting = new Int32Array(count).map((_, fragment) => fragment);
  return counting.subarray(0, count);
}

/** Those that pass a test which has to read them. */
export function* keep(fragments: Int32Array, passes: (fragment: number) => boolean): Steps<Int32Array> {
  const kept = new Int32Array(fragments.length);
  let count = 0;
  const testFrom = (start: number): void => {
    for (let at = start, end = Math.min(start + FRAGMENTS_PER_STEP, fragments.length); at < end; at++)
      if (passes(fragments[at])) kept[count++] = fragments[at];
  };
  for (let start = 0; start < fragments.length; start += FRAGMENTS_PER_STEP) {
    testFrom(start);
    yield;
  }
  return kept.subarray(0, count);
}

/** Those whose mark is `wanted`. */
export function marked(fragments: Int32Array, marks: Uint8Array, wanted: 0 | 1): Int32Array {
  const kept = new IntList();
  for (let at = 0; at < fragments.length; at++) if (marks[fragments[at]] === wanted) kept.push(fragments[at]);
  return kept.toArray();
}

/** By a whole number, the least first, and equals in ascending order. Both share one double, for a native sort. */
export function sortedBy(
  fragments: ArrayLike<number>,
  count: number,
  keyOf: (fragment: number) => number,
): number[] {
  const keys = new Float64Array(fragments.length);
  for (let at = 0; at < keys.length; at++) keys[at] = keyOf(fragments[at]) * count + fragments[at];
  keys.sort();
  const sorted = new Array<number>(keys.length);
  for (let at = 0; at < keys.length; at++) sorted[at] = (keys[at] - Math.floor(keys[at] / count) * count) | 0;
  return sorted;
}
