import type { Steps } from './steps';

const RUN_LENGTH = 2048;

/** A stable sort that pauses: short runs are sorted at once, and then merged. */
export function* sortInSteps<Item>(
  items: readonly Item[],
  compare: (left: Item, right: Item) => number,
): Steps<Item[]> {
  if (items.length <= RUN_LENGTH) {
    yield;
    return items.toSorted(compare);
  }
  const left = yield* sortInSteps(items.slice(0, items.length >> 1), compare);
  const right = yield* sortInSteps(items.slice(items.length >> 1), compare);
  const merged: Item[] = [];
  for (let [one, other] = [0, 0]; merged.length < items.length;) {
    const takesLeft = other === right.length || (one < left.length && compare(left[one], right[other]) <= 0);
    if (merged.push(takesLeft ? left[one++] : right[other++]) % (4 * RUN_LENGTH) === 0) yield;
  }
  return merged;
}
