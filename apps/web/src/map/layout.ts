import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { polygonHull } from 'd3-polygon';
import { findClusters, type Grouping } from './clusters';
import type { Layout, MapGraph, MapLink, Point } from './types';

/** The distance between neighbouring fragments, in layout units. */
export const SPACING = 44;
const STEPS = 120;

interface Body {
  id: string;
  radius: number;
  x: number;
  y: number;
}

type Spring = { source: string; target: string };

// d3 puts bodies with no position on a spiral, and its forces use a fixed seed, so layouts repeat.
const body = (id: string, radius: number): Body => ({ id, radius, x: NaN, y: NaN });

function settle(bodies: Body[], springs: Spring[], pull: Point, charge: number): void {
  forceSimulation(bodies)
    .alphaDecay(1 - 0.01 ** (1 / STEPS))
    .force(
      'link',
      forceLink<Body, never>(springs as never[])
        .id(({ id }) => id)
        .distance(({ source, target }: { source: Body; target: Body }) => source.radius + target.radius),
    )
    .force('charge', charge === 0 ? null : forceManyBody().strength(charge).theta(1.2))
    .force('x', forceX().strength(pull[0]))
    .force('y', forceY().strength(pull[1]))
    .force('collide', forceCollide<Body>(({ radius }) => radius).iterations(charge === 0 ? 6 : 1))
    .stop()
    .tick(STEPS);
}

function splitSprings(groups: Grouping[], links: MapLink[]): { inside: Spring[][]; between: Spring[] } {
  const groupOf = new Map(
    groups.flatMap(({ members }, index) => members.map(({ id }) => [id, index] as const)),
  );
  const inside = groups.map((): Spring[] => []);
  const between = new Map<string, Spring>();
  for (const { from, to } of links) {
    const [source, target] = [groupOf.get(from), groupOf.get(to)];
    if (source === undefined || target === undefined) continue;
    if (source === target) inside[source].push({ source: from, target: to });
    else between.set([source, target].sort().join(), { source: String(source), target: String(target) });
  }
  return { inside, between: [...between.values()] };
}

/** Lays out each cluster by itself, then packs the clusters. The same graph always gives the same picture. */
export function layOut(graph: MapGraph): Layout {
  const byId = (left: { id: string }, right: { id: string }): number => (left.id < right.id ? -1 : 1);
  const links = graph.links.toSorted(byId);
  const groups = findClusters({ fragments: graph.fragments.toSorted(byId), links });
  const { inside, between } = splitSprings(groups, links);

  const islands = groups.map(({ members }, index) => {
    const bodies = members.map(({ id }) => body(id, SPACING / 2));
    settle(bodies, inside[index], [0.22, 0.26], -110);
    const reach = bodies.reduce((most, { x, y }) => Math.max(most, Math.hypot(x, y)), 0);
    return { ...body(String(index), reach + SPACING * 0.85), bodies };
  });
  settle(islands, between, [0.04, 0.09], 0);

  const places: Layout['places'] = new Map();
  const clusters = islands.map((island, cluster) => {
    const points = island.bodies.map(({ x, y }): Point => [island.x + x, island.y + y]);
    island.bodies.forEach(({ id }, index) => places.set(id, { at: points[index], cluster }));
    return {
      label: groups[cluster].label,
      filed: groups[cluster].filed,
      outline: polygonHull(points) ?? points,
    };
  });
  return { places, clusters };
}
