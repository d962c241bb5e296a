import { BoundedCache } from '../bounded-cache';
import type { Entities, Entity } from '../entities/entities';
import { PART } from '../entities/reading/cues';
import { PROSE } from '../segment/segment';
import { readScene, type Scene } from './scene';

const SCENE_BYTES = 600;
/** A surname that more people bear ties none of them. */
const MOST_BEARERS = 8;
/** In passages. A message names its sender once, at its start. */
const MESSAGE_REACH = 8;
/** In passages: how far back a person's given name is looked for. */
const INTRODUCTION_REACH = 12;
/** Enough for "Tom" to stand for "Tomas". */
const GIVEN_LETTERS = 3;
const SUFFIX = /,? (?:jr|sr|ii|iii|iv)\.?$/i;

const indexes = new WeakMap<Entities, TieIndex>();

/** What ties are read from, whatever the filter. Each part is worked out when first asked for. */
export class TieIndex {
  private readonly scenes = new BoundedCache<Scene>(({ sentences }) => SCENE_BYTES * (1 + sentences.length));
  private readonly lists = new BoundedCache<Int32Array>(({ byteLength }) => byteLength);
  private readonly crowds: Int32Array;
  /** Plus one, once it is known. */
  private readonly senderCounts: Int32Array;
  private readonly dates: (string | null | undefined)[];
  private families: Map<string, Entity[]> | undefined;

  private constructor(readonly entities: Entities) {
    this.crowds = new Int32Array(entities.graph.fragmentCount);
    this.senderCounts = new Int32Array(entities.graph.fragmentCount);
    this.dates = new Array<string | null | undefined>(entities.graph.fragmentCount);
  }

  static of(entities: Entities): TieIndex {
    if (!indexes.has(entities)) indexes.set(entities, new TieIndex(entities));
    return indexes.get(entities)!;
  }

  scene(fragment: number): Scene {
    return this.scenes.get(fragment, () => readScene(this.entities, fragment));
  }

  /** The fragments that name it, and the rest of each message that it sent. In ascending order. */
  mentions(entity: Entity): Int32Array {
    return this.lists.get(entity.number, () => {
      const named = this.entities.mentions(entity);
      const written: number[] = [];
      for (const first of this.entities.mentions(entity, PART.sender)) {
        for (let next = first + 1; next <= first + MESSAGE_REACH && this.continuesMessage(next); next++)
          written.push(next);
      }
      return written.length === 0 ? named : Int32Array.from(new Set([...named, ...written])).sort();
    });
  }

  /** Those whose `mentions` have the fragment. */
  present(fragment: number): Entity[] {
    const named = this.entities.inFragment(fragment);
    let first = fragment;
    while (fragment - first < MESSAGE_REACH && this.continuesMessage(first)) first--;
    const senders = first === fragment ? [] : this.entities.inFragment(first, PART.sender);
    return [...named, ...senders.filter((sender) => !named.includes(sender))];
  }

  private continuesMessage(fragment: number): boolean {
    const { entities } = this;
    if (!entities.graph.fragments.shareDocumentAs(PROSE, fragment, fragment - 1)) return false;
    return (this.senderCounts[fragment] ||= 1 + entities.inFragment(fragment, PART.sender).length) === 1;
  }

  /** How many entities the fragment names, and at least 1. */
  crowd(fragment: number): number {
    return (this.crowds[fragment] ||= this.entities.countIn(fragment) || 1);
  }

  date(fragment: number): string | undefined {
    if (this.dates[fragment] === undefined)
      this.dates[fragment] = this.entities.graph.fragments.passage(fragment).date ?? null;
    return this.dates[fragment] ?? undefined;
  }

  /**
   * Whether a person is known here only by surname. "Harrow Hardware" is then taken for the case's one Harrow,
   * though its document has never heard of Ines.
   */
  isGuessed({ type, label }: Entity, fragment: number): boolean {
    const { fragments } = this.entities.graph;
    if (type !== 'person' || !label.includes(' ')) return false;
    const given = label.slice(0, Math.min(GIVEN_LETTERS, label.indexOf(' ')));
    const first = fragments.firsts[fragments.segmentOf[fragment]];
    const gives = (near: number): boolean => {
      const { text } = fragments.passage(near);
      return (
        text.includes(given) ||
        text.includes(given.toUpperCase()) ||
        (text.includes('@') && text.includes(given.toLowerCase()))
      );
    };
    for (let near = fragment; near >= Math.max(first, fragment - INTRODUCTION_REACH); near--)
      if (gives(near)) return false;
    return !gives(first);
  }

  /** A bare surname, where the case has full names that end in it. It may be any of them. */
  isVague({ type, label }: Entity): boolean {
    return (
      type === 'person' && (this.families ??= groupBySurname(this.entities.all)).has(label.toLowerCase())
    );
  }

  /** The people who bear this one's surname, this one among them; none where it is a common one. */
  family(entity: Entity): Entity[] {
    const surname = surnameOf(entity);
    if (surname === undefined) return [];
    const bearers = (this.families ??= groupBySurname(this.entities.all)).get(surname) ?? [];
    return bearers.length <= MOST_BEARERS ? bearers : [];
  }
}

function surnameOf({ type, label }: Entity): string | undefined {
  if (type !== 'person') return undefined;
  const words = label.replace(SUFFIX, '').split(' ');
  // "I. Harrow" may be Ines Harrow herself.
  const isFull = words.length > 1 && words[0].replace('.', '').length > 1;
  return isFull ? words[words.length - 1].toLowerCase() : undefined;
}

function groupBySurname(all: readonly Entity[]): Map<string, Entity[]> {
  const families = new Map<string, Entity[]>();
  for (const entity of all) {
    const surname = surnameOf(entity);
    if (surname === undefined) continue;
    if (!families.has(surname)) families.set(surname, []);
    families.get(surname)!.push(entity);
  }
  return families;
}
