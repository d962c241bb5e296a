import type { Layout, MapGraph, Point } from './types';

const CLEARANCE = 44;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

function freeSpotNear([x, y]: Point, taken: Point[]): Point {
  for (let turn = 10; ; turn++) {
    const distance = (CLEARANCE / 2) * Math.sqrt(turn);
    const spot: Point = [
      x + distance * Math.cos(turn * GOLDEN_ANGLE),
      y + distance * Math.sin(turn * GOLDEN_ANGLE),
    ];
    if (taken.every((other) => Math.hypot(other[0] - spot[0], other[1] - spot[1]) >= CLEARANCE)) return spot;
  }
}

/** Finds room for the fragments that `layout` lacks, each beside one that it links to. Nothing else moves. */
export function extendLayout(layout: Layout, { fragments, links }: MapGraph): Layout {
  const missing = fragments.filter(({ id }) => !layout.places.has(id));
  if (missing.length === 0) return layout;
  const places = new Map(layout.places);
  const taken = Array.from(places.values(), ({ at }) => at);
  for (const { id, documentId } of missing) {
    const link = links.find(
      ({ from, to }) => (from === id && places.has(to)) || (to === id && places.has(from)),
    );
    const anchor = link && places.get(link.from === id ? link.to : link.from);
    const at = freeSpotNear(anchor?.at ?? [0, 0], taken);
    places.set(id, { at, cluster: -1, documentId });
    taken.push(at);
  }
  return { ...layout, places };
}
