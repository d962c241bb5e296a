import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { polygonHull } from 'd3-polygon';
import { findClusters, type Grouping } from './clusters';
import { clusterPair, type Layout, type MapGraph, type MapLink, type Point } from './types';
import { untangle } from './untangle';

/** The distance between neighbouring fragments, in layout units. */
const SPACING = 44;
const STEPS = 120;
/** A crowd settles into a plain disc, and sooner. */
const CROWD = { bodies: 100, steps: 26 };
const TURNS = 12;
/** Only in a small island can single links be told apart, and only strong ones are walked. */
const UNTANGLED = { bodies: 20, stiffness: 0.1 };

interface Body {
  id: string;
  radius: number;
  x: number;
  y: number;
}

interface Island extends Body {
  bodies: Body[];
  springs: Spring[];
  /** Its links to other islands. */
  ties: { own: Body; far: Point; stiffness: number }[];
}

interface Spring {
  source: Body;
  target: Body;
  stiffness: number;
}

// d3 puts bodies with no position on a spiral, and its forces use a fixed seed, so layouts repeat.
const body = (id: string, radius: number): Body => ({ id, radius, x: NaN, y: NaN });

/** Strong links decide the picture: they are the ones that agents walk. */
const stiffnessOf = ({ strength }: MapLink): number => strength ** 3 + 0.01;

/** A small island can afford room for its fragments' labels. */
const roomFor = ({ length }: unknown[]): number => SPACING * (length <= UNTANGLED.bodies ? 0.75 : 0.5);

function settle(bodies: Body[], springs: Spring[], pull: Point, charge: number): void {
  const steps = bodies.length > CROWD.bodies ? CROWD.steps : STEPS;
  const load = new Map<Body, number>();
  for (const { source, target, stiffness } of springs) {
    for (const end of [source, target]) load.set(end, (load.get(end) ?? 0) + stiffness);
  }
  const links = forceLink<Body, Spring>(springs)
    .distance(({ source, target }) => source.radius + target.radius)
    .strength(
      ({ source, target, stiffness }) =>
        stiffness / Math.max(1, Math.min(load.get(source) ?? 1, load.get(target) ?? 1)),
    );
  forceSimulation(bodies)
    .alphaDecay(1 - 0.01 ** (1 / steps))
    .force('link', links)
    .force('charge', charge === 0 ? null : forceManyBody().strength(charge).theta(1.2))
    .force('x', forceX().strength(pull[0]))
    .force('y', forceY().strength(pull[1]))
    .stop()
    .tick(steps / 2)
    // Bodies pass through each other at first, so that they can untangle.
    .force('collide', forceCollide<Body>(({ radius }) => radius).iterations(charge === 0 ? 8 : 1))
    .tick(steps / 2);
}

/** Turns an island about its centre until its links to other islands are as short as they get. */
function turn(island: Island): void {
  const turned = ({ x, y }: Body, step: number): Point => {
    const angle = (2 * Math.PI * step) / TURNS;
    const mirrored = step < TURNS ? x : -x;
    return [
      mirrored * Math.cos(angle) - y * Math.sin(angle),
      mirrored * Math.sin(angle) + y * Math.cos(angle),
    ];
  };
  const lengths = Array.from({ length: 2 * TURNS }, (_, step) =>
    island.ties.reduce((sum, { own, far, stiffness }) => {
      const [x, y] = turned(own, step);
      return sum + stiffness * Math.hypot(island.x + x - far[0], island.y + y - far[1]);
    }, 0),
  );
  const best = lengths.indexOf(Math.min(...lengths));
  for (const each of island.bodies) [each.x, each.y] = turned(each, best);
}

function untangleIsland({ x, y, bodies, springs, ties }: Island): void {
  const outward = ties.map(({ own, far, stiffness }) => ({
    source: own,
    target: { x: far[0] - x, y: far[1] - y },
    stiffness,
  }));
  const cords = [...springs, ...outward].filter(({ stiffness }) => stiffness >= UNTANGLED.stiffness);
  for (const size of new Set(bodies.map(({ radius }) => radius))) {
    untangle(
      bodies.filter(({ radius }) => radius === size),
      cords,
    );
  }
}

function arrange(groups: Grouping[], links: MapLink[], prominent: string[] = []): Island[] {
  const islands = groups.map(({ members }, index): Island => ({
    ...body(String(index), 0),
    bodies: members.map(({ id }) => body(id, prominent.includes(id) ? SPACING * 1.2 : roomFor(members))),
    springs: [],
    ties: [],
  }));
  const homes = new Map(
    islands.flatMap((island) => island.bodies.map((own) => [own.id, { island, own }] as const)),
  );
  const joined = links.flatMap((link) => {
    const [from, to] = [homes.get(link.from), homes.get(link.to)];
    return from && to ? [{ from, to, stiffness: stiffnessOf(link) }] : [];
  });
  const between = new Map<string, Spring>();
  for (const { from, to, stiffness } of joined) {
    if (from.island === to.island) {
      from.island.springs.push({ source: from.own, target: to.own, stiffness });
      continue;
    }
    const pair = [from.island.id, to.island.id].sort().join();
    between.set(pair, {
      source: from.island,
      target: to.island,
      stiffness: stiffness + (between.get(pair)?.stiffness ?? 0),
    });
  }
  for (const island of islands) {
    settle(island.bodies, island.springs, [0.2, 0.2], -130);
    island.radius =
      SPACING * 0.7 + island.bodies.reduce((most, { x, y }) => Math.max(most, Math.hypot(x, y)), 0);
  }
  settle(islands, [...between.values()], [0.3, 0.34], 0);
  for (const { from, to, stiffness } of joined.filter((link) => link.from.island !== link.to.island)) {
    from.island.ties.push({ own: from.own, far: [to.island.x, to.island.y], stiffness });
    to.island.ties.push({ own: to.own, far: [from.island.x, from.island.y], stiffness });
  }
  for (const island of islands) {
    turn(island);
    if (island.bodies.length <= UNTANGLED.bodies) untangleIsland(island);
  }
  return islands;
}

/** Lays out each cluster by itself, then packs the clusters. The same graph always gives the same picture. */
export function layOut(graph: MapGraph): Layout {
  const byId = (left: { id: string }, right: { id: string }): number => (left.id < right.id ? -1 : 1);
  const links = graph.links.toSorted(byId);
  const groups = findClusters({ fragments: graph.fragments.toSorted(byId), links });
  const places: Layout['places'] = new Map();
  const clusters = arrange(groups, links, graph.prominent).map((island, cluster) => {
    const points = island.bodies.map(({ x, y }): Point => [island.x + x, island.y + y]);
    island.bodies.forEach(({ id }, index) =>
      places.set(id, { at: points[index], cluster, documentId: groups[cluster].members[index].documentId }),
    );
    return {
      label: groups[cluster].label,
      filed: groups[cluster].filed,
      outline: polygonHull(points) ?? points,
    };
  });
  const bridges = new Map<string, number>();
  for (const { from, to } of links) {
    const pair = clusterPair(places.get(from)?.cluster ?? -1, places.get(to)?.cluster ?? -1);
    bridges.set(pair, (bridges.get(pair) ?? 0) + 1);
  }
  return { places, clusters, bridges };
}
