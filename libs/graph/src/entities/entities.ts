import type { EntityRef, EntityType } from '@trails/contracts';
import type { Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import { NO_NAME } from '../names/name-dictionary';
import { nameKey } from '../names/name-key';
import { isPiece } from '../names/roles';
import { columnsIn, columnsOf, MAX_WEIGHT } from '../sparse-rows';
import { entityId } from './entity-id';

/** A person, organisation, place or identifier. One `Entities` gives the same object each time. */
export interface Entity extends EntityRef {
  /** Its place in `Entities.all`. Good for this graph only: store the id. */
  number: number;
  /** Tells it from a namesake with the same label. */
  qualifier?: string;
  /** How many fragments name it. */
  mentionCount: number;
}

/** The entities of one graph, as the analysts have corrected them. Hidden ones are left out. */
export class Entities {
  private readonly byId = new Map<string, Entity>();

  constructor(
    readonly graph: CaseGraph,
    /** The most mentioned first. */
    readonly all: readonly Entity[],
    private readonly names: readonly number[],
    private readonly byName: ReadonlyMap<number, Entity>,
  ) {
    for (const entity of all) this.byId.set(entity.id, entity);
  }

  /** Also by an id that it had before a merge. */
  find(id: string): Entity | undefined {
    return this.byId.get(id);
  }

  /** The entity with this spelling, mail address or header such as `Ines Harrow <ines@example.org>`. */
  named(spelling: string): Entity | undefined {
    const name = this.graph.names.dictionary.find(nameKey(spelling.replace(/[<@].*/s, '')));
    return name === NO_NAME ? undefined : this.byName.get(name);
  }

  /** The label first. */
  spellings(entity: Entity): string[] {
    return [entity.label];
  }

  /** The fragments that name it, in ascending order. A message names its sender and its recipients. */
  mentions(entity: Entity): Int32Array {
    return Int32Array.from(columnsIn(this.graph.names.postings.holders(this.names[entity.number]))).sort();
  }

  /** Each once. */
  inFragment(fragment: number): Entity[] {
    return columnsOf(this.graph.names.postings.byFragment, fragment).flatMap(
      (name) => this.byName.get(name) ?? [],
    );
  }

  /** Those that a piece of the fragment's text names, such as one sentence or one cell. */
  inText(fragment: number, text: string): Entity[] {
    const key = ` ${nameKey(text)} `;
    return this.inFragment(fragment).filter(({ label }) => key.includes(` ${nameKey(label)} `));
  }
}

export function* readEntities(graph: CaseGraph): Steps<Entities> {
  const { postings, dictionary } = graph.names;
  const { starts, ends, cells } = postings.byFragment;
  const whole = new Set<number>();
  for (let fragment = 0; fragment < graph.fragmentCount; fragment++) {
    const row = cells.subarray(starts[fragment], ends[fragment]);
    for (const name of columnsIn(row.filter((cell) => !isPiece(cell & MAX_WEIGHT)))) whole.add(name);
    yield;
  }
  const names = [...whole].sort((left, right) => postings.frequency(right) - postings.frequency(left));
  const byName = new Map<number, Entity>();
  for (const [number, name] of names.entries()) {
    const type: EntityType = dictionary.wordCount(name) === 2 ? 'person' : 'other';
    const [id, label] = [entityId(dictionary.keyOf(name)), graph.names.spell(name)];
    byName.set(name, { id, number, label, type, mentionCount: postings.frequency(name) });
    yield;
  }
  return new Entities(graph, [...byName.values()], names, byName);
}
