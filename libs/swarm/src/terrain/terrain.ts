import {
  MAX_WEIGHT,
  ONE,
  SHARED_NAME,
  SHARED_TERM,
  toFixedPoint,
  WEIGHT_BITS,
  type CaseGraph,
  type Edge,
  type Probe,
} from '@trails/graph';
import type { Manifest } from '../manifest/manifest';
import type { Parameters } from '../manifest/parameters';

/** A fragment as one run sees it. */
export interface Place {
  fragment: number;
  /** Places are numbered in the order in which the run first looks at them. */
  number: number;
  /** The cues that it holds: each cell is a cue's position and how strongly it is held. */
  hits: number[];
  relevance: number;
}

const SHORTLIST_PER_START = 2;

/** The graph under one manifest. It looks only at the fragments that the walk comes near. */
export class Terrain {
  readonly parameters: Parameters;
  readonly starts: Place[];
  /** What one unit of a hit's strength is worth, by cue, scaled so that the best match has relevance 1. */
  readonly cueWorth: number[];
  private readonly probes: Probe[];
  private readonly suppressed: Set<number>;
  private readonly places = new Map<number, Place>();

  constructor(
    readonly graph: CaseGraph,
    readonly manifest: Manifest,
  ) {
    this.parameters = manifest.parameters;
    this.suppressed = new Set(manifest.suppressed.map((id) => graph.indexOf(id)));
    this.probes = manifest.cues.map((cue) => ({ ...graph.probe(cue)!, weight: cue.weight }));
    this.cueWorth = this.probes.map(({ weight }) => weight);
    const matches = this.bestMatches();
    this.scaleTo(matches[0]);
    const picked = manifest.start === null ? undefined : this.place(graph.indexOf(manifest.start));
    this.starts = picked && matches.length > 0 ? [picked] : matches;
  }

  allows(fragment: number): boolean {
    return this.suppressed.size === 0 || !this.suppressed.has(fragment);
  }

  place(fragment: number): Place {
    let place = this.places.get(fragment);
    if (!place) {
      const hits = this.graph.matcher.match(this.probes, fragment);
      place = { fragment, number: this.places.size, hits, relevance: this.worthOf(hits) };
      this.places.set(fragment, place);
    }
    return place;
  }

  edges(fragment: number): readonly Edge[] {
    return this.graph.edges(fragment);
  }

  /** Whether the question already holds what the link's ends share. */
  asksFor(edge: Edge): boolean {
    const postings = edge.type === SHARED_NAME ? this.graph.names.postings : this.graph.terms;
    if (edge.type !== SHARED_NAME && edge.type !== SHARED_TERM) return false;
    return this.probes.some((probe) => probe.key === edge.key && probe.postings === postings);
  }

  reliability(fragment: number): number {
    return toFixedPoint(this.graph.fragments.passage(fragment).reliability ?? 1);
  }

  framingRelevance({ hits }: Place, framing: number): number {
    return this.worthOf(
      hits.filter((hit) => this.manifest.cues[hit >> WEIGHT_BITS].framings & (1 << framing)),
    );
  }

  private worthOf(hits: number[]): number {
    let worth = 0;
    for (const hit of hits) worth += this.cueWorth[hit >> WEIGHT_BITS] * (hit & MAX_WEIGHT);
    return worth >> WEIGHT_BITS;
  }

  private bestMatches(): Place[] {
    const { starts } = this.parameters;
    return this.graph.matcher
      .shortlist(this.probes, starts * SHORTLIST_PER_START, (fragment) => this.allows(fragment))
      .map((fragment) => this.place(fragment))
      .sort((left, right) => right.relevance - left.relevance || left.fragment - right.fragment)
      .slice(0, starts);
  }

  /** Puts long and short questions on one scale, so that one set of weights serves both. */
  private scaleTo(best: Place | undefined): void {
    const unit = Math.max(best?.relevance ?? ONE, ONE / 100);
    this.cueWorth.forEach((worth, cue) => (this.cueWorth[cue] = Math.floor((worth * ONE) / unit)));
    for (const place of this.places.values()) place.relevance = this.worthOf(place.hits);
  }
}
