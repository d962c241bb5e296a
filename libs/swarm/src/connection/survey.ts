import {
  compareText,
  type Entity,
  type Line,
  log2,
  ONE,
  type Steps,
  type Ties,
  toFixedPoint,
} from '@trails/graph';
import { DOUBLING } from '../scoring/odds';
import {
  type Connection,
  costOf,
  GOAL,
  leastCosts,
  ORIGIN,
  type PinnedTie,
  type TiePassage,
} from './connection';

const NEIGHBOURS_OF_AN_END = 16;
const SHARED_NEIGHBOURS = 20;
/** Where nothing joins the two sides yet, so many of each side's newest bring in so many more, so many times. */
const WIDENING = { from: 8, by: 5, rounds: 2 };
const TIES_PINNED = 80;
const PASSAGES_PINNED = 3;

/** That two people were both in one town connects nobody, and a bare surname may be two people. */
const joins = (ties: Ties, entity: Entity): boolean => entity.type !== 'place' && !ties.isVague(entity);

/** Four times the mentions halve the odds: everybody is tied to the company. What has no type may be no name. */
function tollOf({ mentionCount, type }: Entity): number {
  return (
    Math.trunc((log2(Math.max(1, mentionCount)) * DOUBLING) / (2 * ONE)) +
    (type === 'other' ? 3 * DOUBLING : 0)
  );
}

/** Reads the ties that lie on the strongest paths between two entities, searching out from both. */
export function* surveyConnection(ties: Ties, origin: Entity, goal: Entity): Steps<Connection> {
  const canJoin = (entity: Entity): boolean => joins(ties, entity);
  const nodes = new Set([origin, goal, ...(yield* sharedNeighbours(ties, origin, goal))]);
  function* widen(side: Entity[], limit: number, accepts: (other: Entity) => boolean): Steps<Entity[]> {
    const added: Entity[] = [];
    for (const each of side) {
      for (const { entity } of yield* ties.around(each, limit, accepts)) {
        nodes.add(entity);
        added.push(entity);
      }
    }
    return added;
  }
  let sides = [
    yield* widen([origin], NEIGHBOURS_OF_AN_END, canJoin),
    yield* widen([goal], NEIGHBOURS_OF_AN_END, canJoin),
  ];
  const isNew = (other: Entity): boolean => canJoin(other) && !nodes.has(other);
  for (let round = 0; ; round++) {
    const connection = pin(ties, [...nodes], yield* ties.among([...nodes], [origin, goal]));
    if (connection.ties.length > 0 || round === WIDENING.rounds) return connection;
    const [near, far] = sides.map((side) => side.slice(0, WIDENING.from));
    sides = [yield* widen(near, WIDENING.by, isNew), yield* widen(far, WIDENING.by, isNew)];
  }
}

/** A go-between may be among the closest of neither end. */
function* sharedNeighbours(ties: Ties, origin: Entity, goal: Entity): Steps<Entity[]> {
  const [near, far] = [yield* ties.candidates(origin), yield* ties.candidates(goal)];
  const meritOf = (entity: Entity): number =>
    (near.get(entity)! * far.get(entity)!) / Math.sqrt(entity.mentionCount);
  return [...near.keys()]
    .filter((entity) => far.has(entity) && joins(ties, entity))
    .sort((left, right) => meritOf(right) - meritOf(left) || compareText(left.id, right.id))
    .slice(0, SHARED_NEIGHBOURS);
}

/** Keeps the ties with the cheapest paths through them, and the entities that those name. */
function pin(ties: Ties, nodes: Entity[], lines: Line[]): Connection {
  const places = new Map(nodes.map((entity, at) => [entity, at]));
  const entities = nodes.map((entity, at) => {
    const { id, label, type } = entity;
    return { id, label, type, toll: at > GOAL ? tollOf(entity) : 0 };
  });
  const ways = lines
    .flatMap((line) => [
      { line, from: places.get(line.one)!, to: places.get(line.other)! },
      { line, from: places.get(line.other)!, to: places.get(line.one)! },
    ])
    .filter(({ from, to }) => from !== GOAL && to !== ORIGIN)
    .map((way) => ({ ...way, strength: Math.max(1, toFixedPoint(way.line.strength)), passages: [] }));
  const whole = { entities, ties: ways };
  const [before, after] = [leastCosts(whole, 'from-origin'), leastCosts(whole, 'to-goal')];
  const through = (tie: PinnedTie): number => before[tie.from] + costOf(whole, tie) + after[tie.to];
  const kept = ways
    .filter((way) => through(way) < Infinity)
    .sort((left, right) => through(left) - through(right))
    .slice(0, TIES_PINNED);
  const used = [...new Set([ORIGIN, GOAL, ...kept.flatMap(({ from, to }) => [from, to])])];
  return {
    entities: used.map((at) => entities[at]),
    ties: kept.map(({ line, from, to, strength }) => ({
      from: used.indexOf(from),
      to: used.indexOf(to),
      strength,
      passages: passagesOf(ties, line, nodes[from], nodes[to]),
    })),
  };
}

/** A surname has a passage for each bearer. The step quotes the one that it leads to. */
function passagesOf({ entities }: Ties, { voices }: Line, from: Entity, to: Entity): TiePassage[] {
  return voices
    .slice(0, PASSAGES_PINNED)
    .map(({ sighting, repeats }) =>
      sighting.kind === 'same-surname' && sighting.from !== to ? repeats[0] : sighting,
    )
    .map(({ fragment, start, end, kind, relation, ...sighting }) => ({
      fragmentId: entities.graph.fragments.id(fragment),
      start,
      end,
      kind,
      isReversed: sighting.from !== from,
      ...(relation && { relation: relation.label }),
    }));
}
