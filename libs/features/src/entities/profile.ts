import type { EntityProfile } from '@trails/contracts';
import {
  cellsOfRow,
  companionsOf,
  correspondentsOf,
  type Entities,
  type Entity,
  PART,
  ROW,
} from '@trails/graph';
import { FRAGMENTS_PER_STEP, type Work } from '../off-loop';
import { summarise } from './listing';
import { datedMentions } from './mentions';

const MOST = { spellings: 50, rows: 10, cells: 60, valueLength: 500, ties: 12, correspondents: 12 };

export type Profile = Omit<EntityProfile, 'facts'> & {
  facts: Omit<EntityProfile['facts'][number], 'documentName'>[];
};

export function* profileOf(entities: Entities, entity: Entity): Work<Profile> {
  const { fragments } = entities.graph;
  const mentions = entities.mentions(entity);
  const years = new Map<string, number>();
  for (const { date } of yield* datedMentions(entities, mentions))
    if (date) years.set(date.slice(0, 4), (years.get(date.slice(0, 4)) ?? 0) + 1);
  const rows = rowsAbout(entities, entity);
  return {
    ...summarise(entity),
    documentCount: new Set(Array.from(mentions, (fragment) => fragments.segmentOf[fragment])).size,
    spellings: entities.spellingCounts(entity).slice(0, MOST.spellings),
    namesakes: (yield* namesakesOf(entities, entity)).map(summarise),
    facts: Array.from(rows.subarray(0, MOST.rows), (row) => ({
      fragmentId: fragments.id(row),
      cells: cellsOfRow(fragments.passage(row).text)
        .slice(0, MOST.cells)
        .map(([column, value]) => ({
          column,
          value: value.length > MOST.valueLength ? `${value.slice(0, MOST.valueLength)}…` : value,
        })),
    })),
    factCount: rows.length,
    years: [...years].sort().map(([year, total]) => ({ year, total })),
    ties: (yield* companionsOf(entities, entity))
      .slice(0, MOST.ties)
      .map((tie) => ({ entity: summarise(tie.entity), sharedCount: tie.sharedCount })),
    mail: {
      sent: entities.mentions(entity, PART.sender).length,
      received: entities.mentions(entity, PART.recipient).length,
      correspondents: (yield* correspondentsOf(entities, entity))
        .slice(0, MOST.correspondents)
        .map((each) => ({ ...each, entity: summarise(each.entity) })),
    },
  };
}

/** The rows whose name columns, or first cell, hold it. Any row that holds an identifier is about it. */
function rowsAbout(entities: Entities, entity: Entity): Int32Array {
  const isNumber = entity.type === 'phone' || entity.type === 'account' || entity.type === 'address';
  return entities
    .mentions(entity, isNumber ? undefined : PART.subject)
    .filter((fragment) => entities.graph.fragments.shapes[fragment] === ROW);
}

function* namesakesOf(entities: Entities, entity: Entity): Work<Entity[]> {
  const originOf = (each: Entity): Entity | string | undefined =>
    each.splitFrom ? (entities.findEvenIfHidden(each.splitFrom) ?? each.splitFrom) : each;
  const origin = originOf(entity);
  const namesakes: Entity[] = [];
  for (const each of entities.all) {
    if (each !== entity && originOf(each) === origin) namesakes.push(each);
    if (each.number % FRAGMENTS_PER_STEP === 0) yield;
  }
  return namesakes;
}
