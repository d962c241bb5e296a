import type { TieKind } from '@trails/contracts';
import type { Steps } from '../building/steps';
import { compareText } from '../canonical-json';
import type { Entities, Entity } from '../entities/entities';
import { PART } from '../entities/reading/cues';
import { ONE } from '../fixed-point';
import { ROW } from '../segment/segment';
import { type Line, weighLine } from './line';
import { intersect, likeliest, type Overlap, type Pair } from './overlap';
import { type Sighting, sightingIn, WORTHS } from './sightings';
import { TieIndex } from './tie-index';

/** What an analyst has drawn between two entities. */
export interface DrawnRelation {
  id: string;
  from: string;
  to: string;
  label: string;
  fragmentId: string;
  date: string | null;
}

export interface TieOptions {
  relations?: readonly DrawnRelation[];
  kinds?: readonly TieKind[];
  /** Which fragments count. */
  admits?: (fragment: number) => boolean;
  /** Which dates count: a fragment's, or the one that a relation was given. */
  admitsDate?: (date: string | undefined) => boolean;
}

export interface Neighbour {
  entity: Entity;
  line: Line;
}

/** How many fragments one call reads in full. Past it, each pair gives those that name the fewest others. */
const READING_BUDGET = 2000;
/** Of an entity's mentions, so many are looked at to find whom it may be tied to. */
const MENTIONS_SURVEYED = 4000;
const CANDIDATES_PER_NEIGHBOUR = 3;
const RIVALS_PER_PLACE = 8;
const MENTIONS_WEIGHED = 200;
/** What is left of a tie's worth where a bare surname may mean somebody else. */
const VAGUE_SHARE = 0.2;
const READ_FOR_A_SURNAME = 16;
const LARGEST_CROWD = 2000;
const FRAGMENTS_PER_STEP = 64;

const pairKey = (one: Entity, other: Entity): string =>
  one.number < other.number ? `${one.number} ${other.number}` : `${other.number} ${one.number}`;

/** The lines between a case's entities. They are read from the fragments when asked for, and never stored. */
export class Ties {
  private readonly index: TieIndex;
  private readonly drawn = new Map<Entity, Sighting[]>();

  constructor(
    readonly entities: Entities,
    private readonly options: TieOptions = {},
  ) {
    this.index = TieIndex.of(entities);
    for (const relation of options.relations ?? []) this.addRelation(relation);
  }

  *between(one: Entity, other: Entity): Steps<Line | undefined> {
    return (yield* this.read([[one, other]])).at(0);
  }

  /** The lines that join two of these, the strongest first. Where not all can be read, those of `focus` come first. */
  *among(nodes: readonly Entity[], focus: readonly Entity[] = []): Steps<Line[]> {
    const pairs = nodes.flatMap((one, at) =>
      nodes.slice(0, at).map((other): [Entity, Entity] => [other, one]),
    );
    return (yield* this.read(pairs, focus)).sort(strongestFirst);
  }

  /** Those with the most telling lines to an entity, the most telling first. */
  *around(entity: Entity, limit: number, accepts: (other: Entity) => boolean): Steps<Neighbour[]> {
    const likely = [...(yield* this.candidates(entity))]
      .filter(([other]) => accepts(other))
      .map(([other, score]) => ({ other, score: score * this.clarity(entity, other) }))
      .sort((left, right) => right.score - left.score || compareText(left.other.id, right.other.id))
      .slice(0, CANDIDATES_PER_NEIGHBOUR * limit);
    const lines = yield* this.read(likely.map(({ other }) => [entity, other]));
    const worthOf = ({ entity: other, line }: Neighbour): number => line.total * this.clarity(entity, other);
    return lines
      .map((line) => ({ entity: line.one === entity ? line.other : line.one, line }))
      .sort((left, right) => worthOf(right) - worthOf(left) || compareText(left.entity.id, right.entity.id))
      .slice(0, limit);
  }

  /** Those that the evidence dwells on most. A long list of names counts for little, and so does one long table. */
  *prominent(limit: number, accepts: (entity: Entity) => boolean): Steps<Entity[]> {
    const weighed: { entity: Entity; weight: number }[] = [];
    for (const entity of this.entities.all) {
      if (weighed.length === RIVALS_PER_PLACE * limit) break;
      if (!accepts(entity) || this.isVague(entity)) continue;
      const mentions = this.entities.mentions(entity);
      const stride = Math.ceil(mentions.length / MENTIONS_WEIGHED);
      const byDocument = new Map<number, number>();
      for (let at = 0; at < mentions.length; at += stride) {
        if (!this.admits(mentions[at])) continue;
        const document = this.entities.graph.fragments.segmentOf[mentions[at]];
        byDocument.set(document, (byDocument.get(document) ?? 0) + 1 / this.entities.countIn(mentions[at]));
      }
      weighed.push({
        entity,
        weight: stride * [...byDocument.values()].reduce((sum, share) => sum + Math.sqrt(share), 0),
      });
      yield;
    }
    return weighed
      .filter(({ weight }) => weight > 0)
      .sort((left, right) => right.weight - left.weight)
      .slice(0, limit)
      .map(({ entity }) => entity);
  }

  isVague(entity: Entity): boolean {
    return this.index.isVague(entity);
  }

  /** Whom an entity may be tied to, with a guess at how closely. It reads no text. */
  *candidates(entity: Entity): Steps<Map<Entity, number>> {
    const scores = new Map<Entity, number>();
    const add = (other: Entity, score: number): unknown =>
      other !== entity && scores.set(other, (scores.get(other) ?? 0) + score);
    const mentions = this.index.mentions(entity);
    const stride = Math.ceil(mentions.length / MENTIONS_SURVEYED);
    for (let at = 0; at < mentions.length; at += stride) {
      if (at % FRAGMENTS_PER_STEP === 0) yield;
      if (!this.admits(mentions[at])) continue;
      const present = this.index.present(mentions[at]);
      for (const other of present.slice(0, LARGEST_CROWD)) add(other, 1 / (present.length - 1));
    }
    for (const [other, score] of scores) scores.set(other, Math.sqrt(score));
    // Asked for by themselves, these two kinds must not be crowded out by those that are filtered away.
    const lift = this.options.kinds?.every((kind) => kind === 'drawn' || kind === 'same-surname') ? ONE : 1;
    if (this.wants('same-surname')) for (const other of this.index.family(entity)) add(other, lift);
    for (const { from, to } of this.drawn.get(entity) ?? []) add(from === entity ? to : from, ONE);
    return scores;
  }

  private *read(pairs: Pair[], focus: readonly Entity[] = []): Steps<Line[]> {
    const all = yield* this.sharedFragments(pairs);
    const distinct = new Set<number>();
    for (const { shared } of all)
      for (let at = 0; at < shared.length && distinct.size <= READING_BUDGET; at++) distinct.add(shared[at]);
    const fits = distinct.size <= READING_BUDGET;
    const read = new Set(fits ? all : likeliest(all, focus));
    const most = fits ? Infinity : Math.floor(READING_BUDGET / read.size);
    const lines: Line[] = [];
    for (const overlap of all) {
      const { one, other, shared } = overlap;
      const sightings = [...this.drawnBetween(one, other), ...this.bySurname(one, other)];
      const waiting = !read.has(overlap)
        ? []
        : shared.length > most
          ? this.leastCrowded(shared, shared.length)
          : shared;
      let [looked, readCount] = [0, 0];
      for (; looked < waiting.length && readCount < most; looked++) {
        if (looked % FRAGMENTS_PER_STEP === 0) yield;
        const fragment = waiting[looked];
        if (!this.admits(fragment)) continue;
        readCount++;
        const sighting = sightingIn(this.index.scene(fragment), fragment, one, other);
        if (sighting && this.wants(sighting.kind)) sightings.push(this.rated(sighting));
      }
      const line = weighLine(sightings, looked < shared.length);
      if (line) lines.push(line);
    }
    return lines;
  }

  private *sharedFragments(pairs: Pair[]): Steps<Overlap[]> {
    const overlaps: Overlap[] = [];
    for (const [one, other] of pairs) {
      const shared = intersect(this.index.mentions(one), this.index.mentions(other));
      overlaps.push({
        one,
        other,
        shared,
        guess: shared.reduce((sum, each) => sum + 1 / (this.index.crowd(each) * this.index.crowd(each)), 0),
      });
      yield;
    }
    return overlaps;
  }

  private leastCrowded(fragments: number[], count: number): number[] {
    const { fragmentCount } = this.entities.graph;
    const keys = Float64Array.from(fragments, (each) => this.index.crowd(each) * fragmentCount + each).sort();
    return Array.from(keys.subarray(0, count), (key) => key % fragmentCount);
  }

  private drawnBetween(one: Entity, other: Entity): Sighting[] {
    return this.drawn.get(one)?.filter(({ from, to }) => from === other || to === other) ?? [];
  }

  /** A passage for each of the two, since none need name both. */
  private bySurname(one: Entity, other: Entity): Sighting[] {
    if (one.type !== 'person' || other.type !== 'person' || !this.wants('same-surname')) return [];
    const family = this.index.family(one);
    if (!family.includes(other)) return [];
    const weight = WORTHS['same-surname'] / Math.sqrt(family.length - 1);
    const both = [this.introduce(one, other, weight), this.introduce(other, one, weight)].flat();
    return both.length === 2 ? both : [];
  }

  private introduce(from: Entity, to: Entity, weight: number): Sighting[] {
    const admitted = [...this.entities.mentions(from).subarray(0, MENTIONS_SURVEYED)].filter((each) =>
      this.admits(each),
    );
    // A row about someone says more of who they are than a sentence in passing.
    const { shapes } = this.entities.graph.fragments;
    const rows = this.entities
      .mentions(from, PART.subject)
      .filter((each) => shapes[each] === ROW && this.admits(each))
      .slice(0, 1);
    const places = [...rows, ...this.leastCrowded(admitted, READ_FOR_A_SURNAME)].flatMap((fragment) => {
      const { sentences, isRow, length } = this.index.scene(fragment);
      const sentence = sentences.find(({ named }) => named.has(from));
      const { start, end } = sentence ?? { start: 0, end: length };
      return { fragment, start, end, merit: sentence ? 1 + Number(isRow) : 0 };
    });
    return places
      .sort((left, right) => right.merit - left.merit)
      .slice(0, 1)
      .map(({ fragment, start, end }) => {
        return { fragment, start, end, kind: 'same-surname', from, to, weight, voice: pairKey(from, to) };
      });
  }

  private addRelation({ id, label, fragmentId, ...relation }: DrawnRelation): void {
    const { graph } = this.entities;
    const { admits, admitsDate } = this.options;
    const [from, to] = [this.entities.find(relation.from), this.entities.find(relation.to)];
    const fragment = graph.indexOf(fragmentId);
    if (!from || !to || from === to || fragment < 0 || !this.wants('drawn')) return;
    const date = relation.date ?? this.index.date(fragment);
    if (admits?.(fragment) === false || admitsDate?.(date) === false) return;
    const scene = this.index.scene(fragment);
    const { start, end } = sightingIn(scene, fragment, from, to) ?? { start: 0, end: scene.length };
    const place = { fragment, start, end, date };
    const sighting: Sighting = {
      ...place,
      kind: 'drawn',
      from,
      to,
      weight: WORTHS.drawn,
      voice: id,
      relation: { id, label },
    };
    for (const end of [from, to]) this.drawn.set(end, [...(this.drawn.get(end) ?? []), sighting]);
  }

  /** Someone who is named far more often stands beside everybody, and so tells less of this one. */
  private clarity(entity: Entity, other: Entity): number {
    const exclusiveness = Math.min(1, Math.sqrt(Math.sqrt(entity.mentionCount / other.mentionCount)));
    return this.isVague(other) ? VAGUE_SHARE * exclusiveness : exclusiveness;
  }

  private rated(sighting: Sighting): Sighting {
    const reliability = this.entities.graph.fragments.reliabilities[sighting.fragment] / ONE;
    const isGuessed =
      (sighting.kind === 'same-sentence' || sighting.kind === 'same-passage') &&
      [sighting.from, sighting.to].some((end) => this.index.isGuessed(end, sighting.fragment));
    return {
      ...sighting,
      weight: sighting.weight * Math.max(0.05, reliability) * (isGuessed ? VAGUE_SHARE : 1),
    };
  }

  private admits(fragment: number): boolean {
    const { admits, admitsDate } = this.options;
    return (!admits || admits(fragment)) && (!admitsDate || admitsDate(this.index.date(fragment)));
  }

  private wants(kind: TieKind): boolean {
    return this.options.kinds?.includes(kind) ?? true;
  }
}

export function strongestFirst(left: Line, right: Line): number {
  return right.total - left.total || compareText(left.one.id + left.other.id, right.one.id + right.other.id);
}
