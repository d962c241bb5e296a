import { NOT_REVISED, ONE, times, type CaseGraph, type Edge } from '@trails/graph';
import type { Manifest } from '../manifest/manifest';
import type { Parameters } from '../manifest/parameters';
import { admissionFor, type Admission } from './admission';
import { Guidance } from './guidance';
import { Question, withHolds, type Hits } from './question';

/** A fragment as one run sees it. */
export interface Place {
  fragment: number;
  hits: Hits;
  /** How well it matches the question's words by itself. */
  relevance: number;
  /** The share of its worth that its source's unreliability takes away; zero or less. */
  doubt: number;
  /** What being superseded, the commons and a model add to its worth, or take from it. */
  superseded: number;
  commons: number;
  model: number;
}

export function ownWorth({ relevance, doubt, superseded, commons, model }: Place): number {
  return relevance + times(relevance, doubt) + superseded + commons + model;
}

const SHORTLIST_PER_START = 2;
const MIN_JOIN_SHARE = 1500;
const MIN_JOIN_RELEVANCE = 7000;

/** The graph under one manifest. It looks only at the fragments that the walk comes near. */
export class Terrain {
  readonly parameters: Parameters;
  readonly question: Question;
  readonly guidance: Guidance;
  /** Best first. Empty when the question matches nothing. */
  readonly starts: Place[];
  /** For each half of a join, the other: a fragment on the same subject that holds the rest of the question. */
  readonly partners = new Map<Place, Place>();
  /** With a picked start: the fragments one link from a good match, and what that link and match are worth. */
  readonly approaches = new Map<number, number>();
  private readonly admission: Admission | undefined;
  private readonly places = new Map<number, Place>();

  constructor(
    readonly graph: CaseGraph,
    readonly manifest: Manifest,
  ) {
    this.parameters = manifest.parameters;
    this.question = new Question(graph, manifest.cues);
    this.guidance = new Guidance(graph, manifest);
    this.admission = admissionFor(graph, manifest);
    const matches = this.bestMatches();
    const isPicked = manifest.start !== null && matches.length > 0;
    if (isPicked) for (const match of matches) this.markApproaches(match);
    this.starts = isPicked ? [this.place(graph.indexOf(manifest.start!))] : matches;
  }

  allows(fragment: number): boolean {
    return !this.admission || this.admission(fragment);
  }

  place(fragment: number): Place {
    return this.places.get(fragment) ?? this.survey(fragment, this.question.hitsIn(fragment));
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

  private markApproaches(match: Place): void {
    for (const { to, strength } of this.edges(match.fragment)) {
      this.approaches.set(to, Math.max(this.approaches.get(to) ?? 0, times(ownWorth(match), strength)));
    }
  }

  private survey(fragment: number, hits: Hits): Place {
    const { graph, guidance, parameters } = this;
    const relevance =
      this.question.relevance(hits) + (this.question.namesSource(hits) ? parameters.sourceBonus : 0);
    const judged = guidance.judgedRelevance.size > 0 ? guidance.judgedRelevance.get(fragment) : undefined;
    const place = {
      fragment,
      hits,
      relevance,
      doubt: times(graph.fragments.reliabilities[fragment] - ONE, parameters.unreliability),
      superseded: this.revisionOf(fragment) === NOT_REVISED ? 0 : 0 - parameters.superseded,
      commons: guidance.fragmentBiases.size > 0 ? (guidance.fragmentBiases.get(fragment) ?? 0) : 0,
      model: judged === undefined ? 0 : times(judged - relevance, parameters.modelWeight),
    };
    this.places.set(fragment, place);
    return place;
  }

  private bestMatches(): Place[] {
    const { graph, question, guidance, parameters } = this;
    const limits = { best: parameters.starts * SHORTLIST_PER_START, joins: parameters.joins };
    const { best, joined } = graph.matcher.shortlist(question.probes, limits, this.admission);
    // The commons steers a search; it cannot make a question that matches nothing look answered.
    if (best.length === 0 && guidance.judgedRelevance.size === 0) return [];
    const hits = best.map((fragment) => question.hitsIn(fragment));
    question.scaleToBestOf(hits);
    best.forEach((fragment, at) => this.survey(fragment, hits[at]));
    for (const fragment of guidance.recommended()) if (this.allows(fragment)) this.place(fragment);
    for (const [one, other] of joined) this.considerJoin(this.place(one), this.place(other));
    return Array.from(this.places.values(), (place) => ({ place, merit: this.meritAsStart(place) }))
      .sort((left, right) => right.merit - left.merit || left.place.fragment - right.place.fragment)
      .map(({ place }) => place)
      .filter((place, rank) => rank < parameters.starts || this.partners.has(place));
  }

  /** The shortlist reads only the head of each posting list, so a join is checked against the full fragments. */
  private considerJoin(one: Place, other: Place): void {
    if (this.partners.has(one) || this.partners.has(other)) return;
    const { question } = this;
    const added = (half: Place, to: Place): number =>
      question.newCoverage(half.hits, withHolds(question.noHolds, to.hits), 0);
    const [byOne, byOther] = [added(one, other), added(other, one)];
    const together = Math.max(one.relevance + byOther, other.relevance + byOne);
    if (Math.min(byOne, byOther) >= MIN_JOIN_SHARE && together >= MIN_JOIN_RELEVANCE)
      this.partners.set(one, other).set(other, one);
  }

  private meritAsStart(place: Place): number {
    const { question, parameters } = this;
    return ownWorth(place) + times(question.aboutness(place.hits), parameters.aboutLift);
  }
}
