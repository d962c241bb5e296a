import { NO_TERM, type Corpus } from '../corpus';
import { ONE, times } from '../fixed-point';
import { NO_KEY, SHARED_DATE, type Edge } from '../links/edge';
import type { NameIndex } from '../names/index-names';
import { BODY, HEADING, PROSE, ROW } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { Tally } from '../tally';
import { readFigures } from '../text/figures';
import { wordOf } from '../text/tokens';
import { findJoins } from './joins';
import { findMeeting, type Meeting } from './meetings';
import type { Postings } from './postings';

/** A cue, found in one graph. */
export interface Probe {
  postings: Postings;
  key: number;
  weight: number;
}

export interface ShortlistLimits {
  best: number;
  joins: number;
  /** Fixed-point: the share of its score that a fragment loses if its source is rated 0. */
  unreliability: number;
}

export interface Shortlist {
  best: number[];
  /** The halves of joins: see `findJoins`. Those on one subject come before those on a surname. */
  joined: [number, number][];
}

/** Shared by the many calls that find nothing. */
const NOTHING: number[] = [];
const MASK_BITS = 31;
/** In words. */
const NUMBER_REACH = 3;
/** How many of a cue's heaviest postings are read. It bounds the cost of a search in any size of case. */
const POSTINGS_PER_PROBE = 800;

/** Matches fragments against probes, on scratch arrays that every run on the graph shares. It takes up to 255. */
export class Matcher {
  private readonly scores: Tally;
  private readonly masks: Int32Array;
  private readonly firstsByName: Tally;
  /** For each term and each name, its place among the loaded probes plus one. */
  private readonly termPlaces: Uint8Array;
  private readonly namePlaces: Uint8Array;
  private loaded: readonly Probe[] = [];

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
    private readonly names: NameIndex,
  ) {
    this.scores = new Tally(corpus.fragments.count);
    this.masks = new Int32Array(corpus.fragments.count);
    this.firstsByName = new Tally(names.postings.keyCount);
    this.termPlaces = new Uint8Array(terms.keyCount);
    this.namePlaces = new Uint8Array(names.postings.keyCount);
  }

  /** The fragments likeliest to match best, alone or in pairs. Their exact scores come from `match`. */
  shortlist(
    probes: readonly Probe[],
    limits: ShortlistLimits,
    accepts?: (fragment: number) => boolean,
  ): Shortlist {
    const { scores, masks } = this;
    const heaviestFirst = probes.toSorted((left, right) => right.weight - left.weight);
    heaviestFirst.forEach((probe, place) => this.scatter(probe, place < MASK_BITS ? 1 << place : 0, accepts));
    const weights = heaviestFirst.slice(0, MASK_BITS).map(({ weight }) => weight);
    const { segments, segmentOf } = this.corpus.fragments;
    this.discountDoubtful(limits.unreliability);
    const best = scores.largest(limits.best);
    const found = { scores, masks, weights, bestScore: scores.amounts[best[0]], firsts: this.firstsByName };
    const groupings = segments.length > 1 ? [this.names.subjects, this.names.families] : [];
    const joined = groupings.flatMap((groups) => findJoins(found, groups, segmentOf, limits.joins));
    scores.clear();
    return { best, joined };
  }

  /** The share of its worth that a fragment loses. It is squared, so a middling source still makes a corridor. */
  doubtAbout(fragment: number, unreliability: number): number {
    const lack = ONE - this.corpus.fragments.reliabilities[fragment];
    return lack === 0 ? 0 : times(times(lack, lack), unreliability);
  }

  meetingOf(people: number[], accepts: (fragment: number) => boolean): Meeting | undefined {
    return findMeeting(this.names, this.corpus.fragments, people, accepts);
  }

  /** For each probe that the fragment holds, a cell: the probe's place and how strongly it is held. */
  match(probes: readonly Probe[], fragment: number): readonly number[] {
    if (probes !== this.loaded) this.load(probes);
    const hits = collect(this.terms.byFragment, this.termPlaces, fragment, NOTHING);
    return collect(this.names.postings.byFragment, this.namePlaces, fragment, hits);
  }

  /** Each use of a probed keyword between two positions of the corpus: its position, then the probe's place. */
  occurrences(probes: readonly Probe[], start: number, end: number): readonly number[] {
    if (probes !== this.loaded) this.load(probes);
    const { termPlaces } = this;
    const { tokens, termOfWord } = this.corpus;
    let found = NOTHING;
    for (let at = start; at < end; at++) {
      const term = termOfWord[wordOf(tokens[at])];
      if (term === NO_TERM || termPlaces[term] === 0) continue;
      if (found === NOTHING) found = [at, termPlaces[term] - 1];
      else found.push(at, termPlaces[term] - 1);
    }
    return found;
  }

  hasNumberNear(fragment: number, tokens: number[]): boolean {
    const { corpus } = this;
    const figures = readFigures(corpus, corpus.bodyStart(fragment), corpus.bodyEnd(fragment));
    return figures.some(
      ({ kind, start, end }) =>
        kind === 'number' &&
        tokens.some((token) => end > token - NUMBER_REACH && start <= token + NUMBER_REACH),
    );
  }

  isRow(fragment: number): boolean {
    return this.corpus.fragments.shapes[fragment] === ROW;
  }

  /** A record's title is part of it. A headline stands over every passage of its text, and tells none apart. */
  ownTextStart(fragment: number): number {
    const { corpus } = this;
    return corpus.zoneStart(fragment, corpus.fragments.shapes[fragment] === PROSE ? BODY : HEADING);
  }

  /** Whether the probes hold the word, the name or every keyword of the name that makes a link. */
  holdsCause(probes: readonly Probe[], { key, type, fromToken }: Edge): boolean {
    if (probes !== this.loaded) this.load(probes);
    if (key === NO_KEY || type === SHARED_DATE) return false;
    if (fromToken === NO_KEY) return this.termPlaces[key] !== 0;
    if (this.namePlaces[key] !== 0) return true;
    const { tokens, termOfWord } = this.corpus;
    const opening = termOfWord[wordOf(tokens[fromToken])];
    if (opening !== NO_TERM && this.termPlaces[opening] === 0) return false;
    const start = this.names.dictionary.firstToken(key);
    for (let at = start + this.names.dictionary.wordCount(key) - 1; at >= start; at--) {
      const term = termOfWord[wordOf(tokens[at])];
      if (term !== NO_TERM && this.termPlaces[term] === 0) return false;
    }
    return true;
  }

  private scatter(
    { postings, key, weight }: Probe,
    bit: number,
    accepts?: (fragment: number) => boolean,
  ): void {
    const { scores, masks } = this;
    const cells = postings.holders(key);
    let budget = POSTINGS_PER_PROBE;
    for (let at = 0; at < cells.length && budget > 0; at++) {
      const fragment = cells[at] >> WEIGHT_BITS;
      if (accepts && !accepts(fragment)) continue;
      budget--;
      masks[fragment] = scores.amounts[fragment] === 0 ? bit : masks[fragment] | bit;
      scores.add(fragment, weight * (cells[at] & MAX_WEIGHT));
    }
  }

  /** Otherwise one prolific source that nobody trusts could fill the shortlist. */
  private discountDoubtful(unreliability: number): void {
    const { amounts, keys, size } = this.scores;
    for (let at = 0; at < size; at++) {
      const doubt = this.doubtAbout(keys[at], unreliability);
      if (doubt > 0) amounts[keys[at]] -= times(amounts[keys[at]] - 1, doubt);
    }
  }

  private load(probes: readonly Probe[]): void {
    const placesOf = ({ postings }: Probe): Uint8Array =>
      postings === this.terms ? this.termPlaces : this.namePlaces;
    for (const probe of this.loaded) placesOf(probe)[probe.key] = 0;
    probes.forEach((probe, place) => (placesOf(probe)[probe.key] = place + 1));
    this.loaded = probes;
  }
}

function collect(
  { starts, ends, cells }: SparseRows,
  places: Uint8Array,
  fragment: number,
  hits: number[],
): number[] {
  for (let at = starts[fragment], end = ends[fragment]; at < end; at++) {
    const place = places[cells[at] >> WEIGHT_BITS];
    if (place === 0) continue;
    const hit = ((place - 1) << WEIGHT_BITS) | (cells[at] & MAX_WEIGHT);
    if (hits === NOTHING) hits = [hit];
    else hits.push(hit);
  }
  return hits;
}
