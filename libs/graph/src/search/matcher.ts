import { NO_TERM, type Corpus } from '../corpus';
import { NO_KEY, type Edge } from '../links/edge';
import type { NameIndex } from '../names/index-names';
import { HEADING } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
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
  /** The halves of joins: see `findJoins`. */
  joined: [number, number][];
}

const MASK_BITS = 31;
/** How many of a cue's heaviest postings are read. It bounds the cost of a search in any size of case. */
const POSTINGS_PER_PROBE = 400;

/** Matches fragments against probes, on scratch arrays that every run on the graph shares. */
export class Matcher {
  private readonly scores: Tally;
  private readonly masks: Int32Array;
  /** For each term and each name, its place among the loaded probes plus one. */
  private readonly termPlaces: Uint16Array;
  private readonly namePlaces: Uint16Array;
  private loaded: readonly Probe[] = [];

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
    private readonly names: NameIndex,
  ) {
    this.scores = new Tally(corpus.fragments.count);
    this.masks = new Int32Array(corpus.fragments.count);
    this.termPlaces = new Uint16Array(terms.keyCount);
    this.namePlaces = new Uint16Array(names.postings.keyCount);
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
    const joined = segments.length > 1 ? findJoins(found, this.names.families, segmentOf, limits.joins) : [];
    const best = scores.largest(limits.best);
    scores.clear();
    return { best, joined };
  }

  /** For each probe that the fragment holds, a cell: the probe's place and how strongly it is held. */
  match(probes: readonly Probe[], fragment: number): number[] {
    if (probes !== this.loaded) this.load(probes);
    const hits: number[] = [];
    collect(this.terms, this.termPlaces, fragment, hits);
    collect(this.names.postings, this.namePlaces, fragment, hits);
    return hits;
  }

  /** Each use of a probed keyword in a fragment's heading and text: its position, then the probe's place. */
  occurrences(probes: readonly Probe[], fragment: number): number[] {
    if (probes !== this.loaded) this.load(probes);
    const { corpus, termPlaces } = this;
    const { tokens, termOfWord } = corpus;
    const found: number[] = [];
    for (let at = corpus.zoneStart(fragment, HEADING), end = corpus.bodyEnd(fragment); at < end; at++) {
      const term = termOfWord[wordOf(tokens[at])];
      if (term !== NO_TERM && termPlaces[term] !== 0) found.push(at, termPlaces[term] - 1);
    }
    return found;
  }

  /** The place among the probes of the word at a position in the corpus, or -1. */
  probeAt(probes: readonly Probe[], position: number): number {
    if (probes !== this.loaded) this.load(probes);
    const term = this.corpus.termOfWord[wordOf(this.corpus.tokens[position])];
    return term === NO_TERM ? -1 : this.termPlaces[term] - 1;
  }

  /** Whether the probes hold the word, the name or every keyword of the name that makes a link. */
  holdsCause(probes: readonly Probe[], { key, fromToken }: Edge): boolean {
    if (probes !== this.loaded) this.load(probes);
    if (key === NO_KEY) return false;
    if (fromToken === NO_KEY) return this.termPlaces[key] !== 0;
    if (this.namePlaces[key] !== 0) return true;
    const start = this.names.dictionary.firstToken(key);
    for (let at = start + this.names.dictionary.wordCount(key) - 1; at >= start; at--) {
      if (this.probeAt(probes, at) < 0 && !this.corpus.isStopWord(this.corpus.tokens[at])) return false;
    }
    return true;
  }

  private scatter(
    { postings, key, weight }: Probe,
    bit: number,
    accepts?: (fragment: number) => boolean,
  ): void {
    const { scores, masks } = this;
    const { starts, cells } = postings.byKey;
    let budget = POSTINGS_PER_PROBE;
    for (let at = starts[key], end = starts[key + 1]; at < end && budget > 0; at++) {
      const fragment = cells[at] >> WEIGHT_BITS;
      if (accepts && !accepts(fragment)) continue;
      budget--;
      masks[fragment] = scores.amounts[fragment] === 0 ? bit : masks[fragment] | bit;
      scores.add(fragment, weight * (cells[at] & MAX_WEIGHT));
    }
  }

  private load(probes: readonly Probe[]): void {
    const placesOf = ({ postings }: Probe): Uint16Array =>
      postings === this.terms ? this.termPlaces : this.namePlaces;
    for (const probe of this.loaded) placesOf(probe)[probe.key] = 0;
    probes.forEach((probe, place) => (placesOf(probe)[probe.key] = place + 1));
    this.loaded = probes;
  }
}

function collect({ byFragment }: Postings, places: Uint16Array, fragment: number, hits: number[]): void {
  const { starts, cells } = byFragment;
  for (let at = starts[fragment], end = starts[fragment + 1]; at < end; at++) {
    const place = places[cells[at] >> WEIGHT_BITS];
    if (place !== 0) hits.push(((place - 1) << WEIGHT_BITS) | (cells[at] & MAX_WEIGHT));
  }
}
