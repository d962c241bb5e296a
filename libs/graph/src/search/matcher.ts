import { NO_TERM, type Corpus } from '../corpus';
import { NO_KEY, type Edge } from '../links/edge';
import type { NameIndex } from '../names/index-names';
import { MAX_WEIGHT, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { Tally } from '../tally';
import { wordOf } from '../text/tokens';
import { findJoins } from './joins';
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
}

export interface Shortlist {
  best: number[];
  /** The halves of joins: see `findJoins`. Those on one subject come before those on a surname. */
  joined: [number, number][];
}

/** Shared by the many calls that find nothing. */
const NOTHING: number[] = [];
const MASK_BITS = 31;
/** How many of a cue's heaviest postings are read. It bounds the cost of a search in any size of case. */
const POSTINGS_PER_PROBE = 800;

/** Matches fragments against probes, on scratch arrays that every run on the graph shares. It takes up to 255. */
export class Matcher {
  private readonly scores: Tally;
  private readonly masks: Int32Array;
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
    const found = { scores, masks, weights };
    const groupings = segments.length > 1 ? [this.names.subjects, this.names.families] : [];
    const joined = groupings.flatMap((groups) => findJoins(found, groups, segmentOf, limits.joins));
    const best = scores.largest(limits.best);
    scores.clear();
    return { best, joined };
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

  /** Whether the probes hold the word, the name or every keyword of the name that makes a link. */
  holdsCause(probes: readonly Probe[], { key, fromToken }: Edge): boolean {
    if (probes !== this.loaded) this.load(probes);
    if (key === NO_KEY) return false;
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
