import type { ChartLine } from '@trails/contracts';
import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from 'd3-force';
import type { Work } from '../off-loop';

export interface Point {
  x: number;
  y: number;
}

type Body = SimulationNodeDatum & { id: string };

const TICKS = 160;
const LINE_LENGTH = 175;
/** Room for a caption. */
const CLEARANCE = 56;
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
  const springs = forceLink<Body, { source: string; target: string }>(
    lines.map(({ from, to }) => ({ source: from, target: to })),
  );
  const simulation = forceSimulation(bodies)
    .stop()
    .alphaDecay(0.035)
    .force('lines', springs.id(({ id }) => id).distance(LINE_LENGTH))
    .force('apart', forceManyBody().strength(-650))
    .force('room', forceCollide(CLEARANCE))
    .force('x', forceX().strength(0.07))
    .force('y', forceY().strength(0.09));
  for (let tick = 0; tick < TICKS; tick++, yield) simulation.tick();
  return new Map(
    bodies.map(({ id, x, y }) => [id, placed.get(id) ?? { x: Math.round(x!), y: Math.round(y!) }]),
  );
}
