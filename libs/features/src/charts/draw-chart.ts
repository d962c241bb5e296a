import {
  type Chart,
  DEFAULT_LINES_PER_NODE,
  type DrawChart,
  MOST_CHART_NODES,
  typesShownBy,
} from '@trails/contracts';
import type { Entity, Line, Ties } from '@trails/graph';
import { found, Refusal } from '../core';
import type { Work } from '../off-loop';
import { layOut, type Point } from './layout';
import { describeLine, toRef } from './lines';

const NODES_AT_FIRST = 20;
const CONSIDERED_AT_FIRST = 40;
const NODES_PER_EXPANSION = 10;

type Placing = Partial<Point> & { inFocus?: boolean };

/** Finds the nodes, reads the lines between them, and gives each node a place. */
export function* drawChart(ties: Ties, { nodes: asked, filter, expand }: DrawChart): Work<Chart> {
  const { entities } = ties;
  const types = typesShownBy(filter);
  const isWanted = ({ type }: Entity): boolean => types.includes(type);
  const nodes = new Map<Entity, Placing>();
  // Two ids are of one entity once their spellings have been merged.
  for (const { id, ...placing } of asked ?? []) {
    const entity = entities.find(id);
    if (entity && !nodes.has(entity)) nodes.set(entity, placing);
  }
  if (expand) yield* addNeighbours(ties, nodes, found(entities.find(expand), 'entity'), isWanted);
  else if (!asked) for (const entity of yield* principals(ties, isWanted)) nodes.set(entity, {});

  const isInFocus = (entity: Entity): boolean => nodes.get(entity)?.inFocus === true;
  const shown = [...nodes.keys()].filter((entity) => isWanted(entity) || isInFocus(entity));
  const all = yield* ties.among(shown, shown.filter(isInFocus));
  const lines = mostTelling(all, filter.linesPerNode ?? DEFAULT_LINES_PER_NODE, isInFocus).map((line) =>
    describeLine(entities.graph, line),
  );
  const places = yield* layOut(
    Array.from(nodes, ([{ id }, { x, y }]) => ({ id, x, y })),
    lines,
  );
  return {
    nodes: Array.from(nodes.keys(), (entity) => ({
      ...toRef(entity),
      mentionCount: entity.mentionCount,
      ...places.get(entity.id)!,
      inFocus: isInFocus(entity),
      isShown: shown.includes(entity),
    })),
    lines,
    fainterLineCount: all.length - lines.length,
    missingNodeCount: asked?.filter(({ id }) => !entities.find(id)).length ?? 0,
  };
}

/** Of the most mentioned, those with the strongest lines to each other. A newspaper is named often, and tied to little. */
function* principals(ties: Ties, isWanted: (entity: Entity) => boolean): Work<Entity[]> {
  const prominent = yield* ties.prominent(CONSIDERED_AT_FIRST, isWanted);
  const tied = (yield* ties.among(prominent)).flatMap(({ one, other }) => [one, other]);
  return [...new Set([...tied, ...prominent])].slice(0, NODES_AT_FIRST);
}

function* addNeighbours(
  ties: Ties,
  nodes: Map<Entity, Placing>,
  entity: Entity,
  isWanted: (other: Entity) => boolean,
): Work<void> {
  nodes.set(entity, { ...nodes.get(entity), inFocus: true });
  if (nodes.size >= MOST_CHART_NODES)
    throw new Refusal(422, `A chart holds at most ${MOST_CHART_NODES} entities. Take some off it first.`);
  const room = Math.min(NODES_PER_EXPANSION, MOST_CHART_NODES - nodes.size);
  for (const neighbour of yield* ties.around(entity, room, (other) => isWanted(other) && !nodes.has(other)))
    nodes.set(neighbour.entity, {});
}

/** Among twenty colleagues everyone has some line to everyone, and a chart of them all shows nothing. */
function mostTelling(
  strongestFirst: Line[],
  perNode: number,
  isInFocus: (entity: Entity) => boolean,
): Line[] {
  const counts = new Map<Entity, number>();
  const isAmongFirst = (entity: Entity): boolean =>
    counts.set(entity, (counts.get(entity) ?? 0) + 1).get(entity)! <= perNode;
  return strongestFirst.filter(({ one, other, voices }) => {
    const isTelling = [one, other].map(isAmongFirst).includes(true);
    return isTelling || isInFocus(one) || isInFocus(other) || voices[0].sighting.kind === 'drawn';
  });
}
