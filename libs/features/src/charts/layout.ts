import type { ChartLine } from '@trails/contracts';
import { forceCollide, forceLink, forceSimulation, type SimulationNodeDatum } from 'd3-force';
import type { Work } from '../off-loop';

export interface Point {
  x: number;
  y: number;
}

type Body = SimulationNodeDatum & { id: string };

interface Spring {
  source: string;
  target: string;
  hops: number;
}

const TICKS = 120;
const LINE_LENGTH = 210;
/** Room for a caption. */
const CLEARANCE = 62;
/** In radians. Points that each turn by it never line up. */
const GOLDEN_ANGLE = 2.39996;

/** Gives a place to each node that has none. The others stay where the analyst has seen or put them. */
export function* layOut(
  nodes: (Partial<Point> & { id: string })[],
  lines: ChartLine[],
): Work<Map<string, Point>> {
  const placed = new Map(
    nodes.flatMap(({ id, x, y }) => (x === undefined || y === undefined ? [] : [[id, { x, y }]])),
  );
  if (placed.size === nodes.length) return placed;
  const bodies = nodes.map(({ id }, at): Body => {
    const own = placed.get(id);
    if (own) return { id, fx: own.x, fy: own.y };
    const anchor = lines
      .flatMap(({ from, to }) => (from === id ? to : to === id ? from : []))
      .find((end) => placed.has(end));
    const { x, y } = placed.get(anchor ?? '') ?? { x: 0, y: 0 };
    const reach = anchor ? LINE_LENGTH : 30 * Math.sqrt(at + 1);
    return { id, x: x + reach * Math.cos(at * GOLDEN_ANGLE), y: y + reach * Math.sin(at * GOLDEN_ANGLE) };
  });
  const springs = forceLink<Body, Spring>(
    springsBetween(
      nodes.map(({ id }) => id),
      lines,
    ).filter(({ source, target }) => !placed.has(source) || !placed.has(target)),
  );
  const simulation = forceSimulation(bodies).stop().alphaDecay(0.04).velocityDecay(0.5);
  simulation.force(
    'springs',
    springs
      .id(({ id }) => id)
      .distance(({ hops }) => hops * LINE_LENGTH)
      .strength(({ hops }) => Math.min(0.6, 8 / nodes.length) / (hops * hops) ** 0.75),
  );
  for (let tick = 0; tick < TICKS; tick++, yield) {
    // Nodes that could not pass through each other from the start would stay tangled.
    if (tick === TICKS / 2) simulation.force('room', forceCollide(CLEARANCE));
    simulation.tick();
  }
  return new Map(
    bodies.map(({ id, x, y }) => [id, placed.get(id) ?? { x: Math.round(x!), y: Math.round(y!) }]),
  );
}

/** A spring between every two nodes, as long as the way between them. Those with no way stand a little further off. */
function springsBetween(ids: string[], lines: ChartLine[]): Spring[] {
  const neighbours = new Map(ids.map((id): [string, string[]] => [id, []]));
  for (const { from, to } of lines) {
    neighbours.get(from)!.push(to);
    neighbours.get(to)!.push(from);
  }
  const apart = Math.max(1.5, Math.sqrt(ids.length) / 1.6);
  return ids.flatMap((source, at) => {
    const hops = new Map([[source, 0]]);
    for (const [near, count] of hops)
      for (const far of neighbours.get(near)!) if (!hops.has(far)) hops.set(far, count + 1);
    return ids.slice(at + 1).map((target) => ({ source, target, hops: hops.get(target) ?? apart }));
  });
}
