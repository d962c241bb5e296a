import type { EntityDecision, EntityRef, EntityType } from '@trails/contracts';
import type { Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import { keyOf as keyOfTokens } from '../names/name-key';
import { cellsOf, columnsIn, MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { isDictionaryWord } from '../text/english';
import { tokenize } from '../text/tokenizer';
import { hasCapital } from '../text/tokens';
import { entityId } from './entity-id';
import { type EntityIndex, indexEntities } from './index-entities';
import { ITEMS_PER_STEP } from './judging/take-census';
import { keyOf } from './keys';
import { readCorrespondent } from './reading/correspondents';
import { ANY_PART } from './reading/cues';

/** A person, organisation, place or identifier. One `Entities` gives the same object each time. */
export interface Entity extends EntityRef {
  /** Its place in `Entities.all`, or -1 if it is hidden. Good for this graph only: store the id. */
  number: number;
  /** Tells it from a namesake with the same label. */
  qualifier?: string;
  /** For a namesake, the id of the entity that it was split from. */
  splitFrom?: string;
  /** How many fragments name it. */
  mentionCount: number;
  typedBy: 'structure' | 'wording' | 'model' | 'analyst';
}

const LONGEST_KEY = 12;

/** The entities of one graph, as the analysts have corrected them. Hidden ones are left out unless it says so. */
export class Entities {
  readonly graph: CaseGraph;
  private lastKeys: { fragment: number; byKey: Map<string, number> } | undefined;

  constructor(
    private readonly index: EntityIndex,
    /** The most mentioned first. */
    readonly all: readonly Entity[],
    readonly hidden: readonly Entity[],
    private readonly byPlace: readonly Entity[],
  ) {
    this.graph = index.graph;
  }

  /** Also by an id that it had before a merge. */
  find(id: string): Entity | undefined {
    return this.shown(this.index.byId.get(id));
  }

  findEvenIfHidden(id: string): Entity | undefined {
    const place = this.index.byId.get(id);
    return place === undefined ? undefined : this.byPlace[place];
  }

  /**
   * The entity with this spelling, mail address or header such as `Ines Harrow <ines@example.org>`. The fragment
   * in which it stands decides between namesakes.
   */
  named(spelling: string, fragment?: number): Entity | undefined {
    const { name, address } = readCorrespondent(spelling);
    for (const key of [spelling, name, address].flatMap((each) => (each ? keyOf(each) : []))) {
      const here = fragment === undefined ? undefined : this.keysIn(fragment).get(key);
      const place = here ?? this.index.byId.get(entityId(key));
      if (place !== undefined) return this.shown(place);
    }
    return undefined;
  }

  /** The label first. */
  spellings(entity: Entity): string[] {
    return [...new Set([entity.label, ...this.spellingCounts(entity).map(({ spelling }) => spelling)])];
  }

  /** Its spellings as `nameKey` folds them. */
  keys(entity: Entity): string[] {
    const { key, forms } = this.index.found[this.placeOf(entity)];
    return [key, ...forms.map((form) => form.key)];
  }

  /** How many fragments have each spelling, the most used first. */
  spellingCounts(entity: Entity): { spelling: string; count: number }[] {
    return this.index.found[this.placeOf(entity)].forms
      .map(({ spelling, count }) => ({ spelling, count }))
      .sort((left, right) => right.count - left.count);
  }

  /**
   * The fragments that name it, in ascending order, or those in which it has one of these `PART`s. A message's
   * first fragment names its sender and its recipients.
   */
  mentions(entity: Entity, parts = ANY_PART): Int32Array {
    return cellsOf(this.index.holders, this.placeOf(entity))
      .filter((cell) => (cell & parts) !== 0)
      .map((cell) => cell >> WEIGHT_BITS)
      .sort();
  }

  /** Each once. */
  inFragment(fragment: number, parts = ANY_PART): Entity[] {
    const cells = cellsOf(this.index.byFragment, fragment).filter(
      (cell) => (cell & MAX_WEIGHT & parts) !== 0,
    );
    return columnsIn(cells).flatMap((place) => this.shown(place) ?? []);
  }

  /** How many entities the fragment names, hidden ones too, at no cost. */
  countIn(fragment: number): number {
    return cellsOf(this.index.byFragment, fragment).length;
  }

  /** Those that a piece of the fragment's text names, such as one sentence or one cell, in its order. */
  inText(fragment: number, text: string): Entity[] {
    const [byKey, tokenized] = [this.keysIn(fragment), tokenize(text)];
    const words = keyOfTokens(tokenized, 0, tokenized.tokens.length).split(' ');
    const places = new Set<number>();
    for (let start = 0, end = 0; start < words.length; start = Math.max(end, start + 1)) {
      let place: number | undefined;
      end = start;
      for (
        let at = start, key = words[at];
        at < Math.min(words.length, start + LONGEST_KEY);
        key += ` ${words[++at]}`
      ) {
        const isPlainWord =
          at === start && !hasCapital(tokenized.tokens[at]) && byKey.has(key) && isDictionaryWord(key);
        if (byKey.has(key) && !isPlainWord) [place, end] = [byKey.get(key), at + 1];
      }
      if (place !== undefined) places.add(place);
    }
    return [...places].flatMap((place) => this.shown(place) ?? []);
  }

  private keysIn(fragment: number): Map<string, number> {
    if (this.lastKeys?.fragment !== fragment) {
      const byKey = new Map(this.index.formsIn(fragment).map(({ key, entity }) => [key, entity]));
      this.lastKeys = { fragment, byKey };
    }
    return this.lastKeys.byKey;
  }

  private placeOf({ id }: Entity): number {
    return this.index.byId.get(id)!;
  }

  private shown(place: number | undefined): Entity | undefined {
    return place === undefined || this.byPlace[place].number < 0 ? undefined : this.byPlace[place];
  }
}

/** Later decisions override earlier ones, and all of them override a model's types. */
export function* decideEntities(
  index: EntityIndex,
  decisions: readonly EntityDecision[],
  modelTypes: ReadonlyMap<string, EntityType> = new Map(),
): Steps<Entities> {
  const decided = new Map<number | undefined, Partial<EntityDecision>>();
  for (const { entityId: id, type, isHidden } of decisions) {
    const earlier = decided.get(index.byId.get(id));
    decided.set(index.byId.get(id), { type: type ?? earlier?.type, isHidden: isHidden ?? earlier?.isHidden });
  }
  const [all, hidden, byPlace]: Entity[][] = [[], [], new Array<Entity>(index.found.length)];
  for (const [rank, place] of index.ranking.entries()) {
    const { id, label, type, qualifier, splitFrom, mentionCount, isTypeCertain } = index.found[place];
    const decision = decided.get(place);
    const modelType = isTypeCertain ? undefined : modelTypes.get(id);
    byPlace[place] = {
      id,
      label,
      type: decision?.type ?? modelType ?? type,
      typedBy: decision?.type ? 'analyst' : modelType ? 'model' : isTypeCertain ? 'structure' : 'wording',
      number: decision?.isHidden ? -1 : all.length,
      qualifier,
      splitFrom,
      mentionCount,
    };
    (decision?.isHidden ? hidden : all).push(byPlace[place]);
    if (rank % ITEMS_PER_STEP === 0) yield;
  }
  return new Entities(index, all, hidden, byPlace);
}

export function* readEntities(graph: CaseGraph, decisions: readonly EntityDecision[] = []): Steps<Entities> {
  return yield* decideEntities(yield* indexEntities(graph), decisions);
}
