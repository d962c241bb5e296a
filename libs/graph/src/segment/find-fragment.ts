import { fragmentCountOf, fragmentIdOf, passageOf, segmentFragments, type Segment } from './segment';

/** A smaller segment is listed whole, for less than a few searches would cost. */
const SMALLEST_SEARCHED = 256;
const OFFSET_IN_ID = /o(\d+)(?:n\d+)?$/;
const positionsById = new WeakMap<Segment, Map<string, number>>();

/** The position in its segment of the fragment with this id. */
export function findFragment(segment: Segment, id: string): number | undefined {
  if (!positionsById.has(segment)) {
    const position = fragmentCountOf(segment) < SMALLEST_SEARCHED ? undefined : searchByOffset(segment, id);
    if (position !== undefined) return position;
    positionsById.set(segment, new Map(segmentFragments(segment).map((each, at) => [each.id, at])));
  }
  return positionsById.get(segment)!.get(id);
}

/** Readers give passages in the order of their offsets, so a run need not read a whole document for one id. */
function searchByOffset(segment: Segment, id: string): number | undefined {
  const offset = Number(OFFSET_IN_ID.exec(id)?.[1]);
  let [low, high] = [0, fragmentCountOf(segment) - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((passageOf(segment, middle).locator.start ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return fragmentIdOf(segment, low, passageOf(segment, low).locator) === id ? low : undefined;
}
