import type { Steps } from '../building/steps';

const FRAGMENTS_PER_STEP = 512;

export function allFragments(count: number): Int32Array {
  const all = new Int32Array(count);
  for (let fragment = 0; fragment < count; fragment++) all[fragment] = fragment;
  return all;
}

/** Those that pass a test which has to read them. */
export function* keep(fragments: Int32Array, passes: (fragment: number) => boolean): Steps<Int32Array> {
  const kept = new Int32Array(fragments.length);
  let count = 0;
  for (let at = 0; at < fragments.length; at++) {
    if (passes(fragments[at])) kept[count++] = fragments[at];
    if (at % FRAGMENTS_PER_STEP === FRAGMENTS_PER_STEP - 1) yield;
  }
  return kept.subarray(0, count);
}

/** Those whose mark is `wanted`. */
export function marked(fragments: Int32Array, marks: Uint8Array, wanted: 0 | 1): Int32Array {
  const kept = new Int32Array(fragments.length);
  let count = 0;
  for (let at = 0; at < fragments.length; at++)
    if (marks[fragments[at]] === wanted) kept[count++] = fragments[at];
  return kept.subarray(0, count);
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
