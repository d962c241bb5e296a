import { NO_TERM, type Corpus } from '../corpus';
import { NO_KEY, type Edge } from '../links/edge';
import type { NameIndex } from '../names/index-names';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { Tally } from '../tally';
import { wordOf } from '../text/tokens';
import type { Postings } from './postings';

/** A cue, found in one graph. */
export interface Probe {
  postings: Postings;
  key: number;
  weight: number;
}

/** How many of a cue's heaviest postings are read. It bounds the cost of a search in any size of case. */
const POSTINGS_PER_PROBE = 400;

/** Matches fragments against probes, on scratch arrays that every run on the graph shares. */
export class Matcher {
  private readonly scores: Tally;
  /** For each term and each name, its place among the loaded probes plus one. */
  private readonly termPlaces: Uint16Array;
  private readonly namePlaces: Uint16Array;
  private loaded: readonly Probe[] = [];

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
    private readonly names: NameIndex,
  ) {
    this.scores = new Tally(terms.byFragment.starts.length - 1);
    this.termPlaces = new Uint16Array(terms.keyCount);
    this.namePlaces = new Uint16Array(names.postings.keyCount);
  }

  /** The fragments likeliest to match best. Their exact scores come from `match`. */
  shortlist(probes: readonly Probe[], limit: number, accepts?: (fragment: number) => boolean): number[] {
    for (const { postings, key, weight } of probes.toSorted((left, right) => right.weight - left.weight)) {
      const { starts, cells } = postings.byKey;
      let budget = POSTINGS_PER_PROBE;
      for (let at = starts[key], end = starts[key + 1]; at < end && budget > 0; at++) {
        if (accepts && !accepts(cells[at] >> WEIGHT_BITS)) continue;
        budget--;
        this.scores.add(cells[at] >> WEIGHT_BITS, weight * (cells[at] & MAX_WEIGHT));
      }
    }
    const best = this.scores.largest(limit);
    this.scores.clear();
    return best;
  }

  /** For each probe that the fragment holds, a cell: the probe's place and how strongly it is held. */
  match(probes: readonly Probe[], fragment: number): number[] {
    if (probes !== this.loaded) this.load(probes);
    const hits: number[] = [];
    collect(this.terms, this.termPlaces, fragment, hits);
    collect(this.names.postings, this.namePlaces, fragment, hits);
    return hits;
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
