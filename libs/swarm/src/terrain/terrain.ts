import {
  MAX_WEIGHT,
  NOT_REVISED,
  ONE,
  SHARED_NAME,
  SHARED_TERM,
  times,
  toFixedPoint,
  WEIGHT_BITS,
  type CaseGraph,
  type Edge,
  type Probe,
} from '@trails/graph';
import type { Manifest } from '../manifest/manifest';
import type { Parameters } from '../manifest/parameters';
import { admissionFor, type Admission } from './admission';
import { Guidance } from './guidance';

/** A fragment as one run sees it. */
export interface Place {
  fragment: number;
  /** Places are numbered in the order in which the run first looks at them. */
  number: number;
  /** The cues that it holds: each cell is a cue's position and how strongly it is held. */
  hits: number[];
  /** How well it matches the question's words by itself. */
  relevance: number;
  /** What the commons and a model add to that, or take from it. */
  commons: number;
  model: number;
  superseded: boolean;
}

export function ownWorth({ relevance, commons, model }: Place): number {
  return relevance + commons + model;
}

const SHORTLIST_PER_START = 2;

/** The graph under one manifest. It looks only at the fragments that the walk comes near. */
export class Terrain {
  readonly parameters: Parameters;
  readonly starts: Place[];
  /** What one unit of a hit's strength is worth, by cue, scaled so that the best match has relevance 1. */
  readonly cueWorth: number[];
  readonly guidance: Guidance;
  private readonly probes: Probe[];
  private readonly admission: Admission | undefined;
  private readonly places = new Map<number, Place>();

  constructor(
    readonly graph: CaseGraph,
    readonly manifest: Manifest,
  ) {
    this.parameters = manifest.parameters;
    this.admission = admissionFor(graph, manifest);
    this.guidance = new Guidance(graph, manifest);
    this.probes = manifest.cues.map((cue) => ({ ...graph.probe(cue)!, weight: cue.weight }));
    this.cueWorth = this.probes.map(({ weight }) => weight);
    const matches = this.bestMatches();
    const picked = manifest.start === null ? undefined : this.place(graph.indexOf(manifest.start));
    this.starts = picked && matches.length > 0 ? [picked] : matches;
  }

  allows(fragment: number): boolean {
    return !this.admission || this.admission(fragment);
  }

  place(fragment: number): Place {
    let place = this.places.get(fragment);
    if (!place) {
      place = this.survey(fragment, this.graph.matcher.match(this.probes, fragment));
      this.places.set(fragment, place);
    }
    return place;
  }

  edges(fragment: number): readonly Edge[] {
    const edges = this.graph.edges(fragment);
    const judged = this.guidance.judgedEdges.get(fragment);
    if (!judged) return edges;
    const isNew = (edge: Edge): boolean =>
      !this.graph.declared.covers(fragment, edge.to) &&
      !edges.some(({ to, strength }) => to === edge.to && strength >= edge.strength);
    return [...edges, ...judged.filter(isNew)];
  }

  /** A statement that the run may not read supersedes nothing. */
  revisionOf(fragment: number): number {
    return this.graph.revisions.latest(fragment, this.admission);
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

  private survey(fragment: number, hits: number[]): Place {
    const relevance = this.worthOf(hits);
    const judged = this.guidance.judgedRelevance.get(fragment) ?? relevance;
    return {
      fragment,
      number: this.places.size,
      hits,
      relevance,
      commons: this.guidance.fragmentBiases.get(fragment) ?? 0,
      model: times(judged - relevance, this.parameters.modelWeight),
      superseded: this.revisionOf(fragment) !== NOT_REVISED,
    };
  }

  private bestMatches(): Place[] {
    const { starts } = this.parameters;
    const shortlist = this.graph.matcher.shortlist(this.probes, starts * SHORTLIST_PER_START, this.admission);
    this.scaleToBestOf(shortlist);
    // The commons steers a search; it cannot make a question that matches nothing look answered.
    if (shortlist.length === 0 && this.guidance.judgedRelevance.size === 0) return [];
    const recommended = this.guidance.recommended().filter((fragment) => this.allows(fragment));
    return [...new Set([...shortlist, ...recommended])]
      .map((fragment) => this.place(fragment))
      .sort((left, right) => ownWorth(right) - ownWorth(left) || left.fragment - right.fragment)
      .slice(0, starts);
  }

  /** Puts long and short questions on one scale, so that one set of weights serves both. */
  private scaleToBestOf(fragments: number[]): void {
    const worths = fragments.map((fragment) => this.worthOf(this.graph.matcher.match(this.probes, fragment)));
    const unit = Math.max(ONE / 100, ...worths);
    this.cueWorth.forEach((worth, cue) => (this.cueWorth[cue] = Math.floor((worth * ONE) / unit)));
  }
}
