import { NOT_REVISED, times, type CaseGraph, type Edge } from '@trails/graph';
import type { Manifest } from '../manifest/manifest';
import type { Parameters } from '../manifest/parameters';
import { admissionFor, type Admission } from './admission';
import { findStarts } from './find-starts';
import { Guidance } from './guidance';
import { ownWorth, type Place } from './place';
import { Question, type Hits } from './question';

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
  readonly admission: Admission | undefined;
  private readonly places = new Map<number, Place>();

  constructor(
    readonly graph: CaseGraph,
    readonly manifest: Manifest,
  ) {
    this.parameters = manifest.parameters;
    this.question = new Question(graph, manifest.cues);
    this.guidance = new Guidance(graph, manifest);
    this.admission = admissionFor(graph, manifest);
    const matches = findStarts(this);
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

  survey(fragment: number, hits: Hits, copy?: Place): Place {
    const { graph, guidance, parameters } = this;
    const bonus = this.question.namesSource(hits) ? parameters.sourceBonus : 0;
    const own = this.question.relevance(hits) + bonus;
    const relevance = Math.max(own, copy?.relevance ?? 0);
    const judged = guidance.judgedRelevance.size > 0 ? guidance.judgedRelevance.get(fragment) : undefined;
    const place = {
      fragment,
      hits,
      matchedIn: copy && relevance > own ? copy.fragment : fragment,
      relevance,
      doubt: 0 - graph.matcher.doubtAbout(fragment, parameters.unreliability),
      superseded: this.revisionOf(fragment) === NOT_REVISED ? 0 : 0 - parameters.superseded,
      commons: guidance.fragmentBiases.size > 0 ? (guidance.fragmentBiases.get(fragment) ?? 0) : 0,
      model: judged === undefined ? 0 : times(judged - relevance, parameters.modelWeight),
    };
    this.places.set(fragment, place);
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

  isRow({ fragment }: Place): boolean {
    return this.graph.matcher.isRow(fragment);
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
}
