import { HEADING, NOT_REVISED, ONE, PROSE, times, ZONES, type CaseGraph } from '@trails/graph';
import type { Manifest } from '../manifest/manifest';
import type { Parameters } from '../manifest/parameters';
import { admissionFor, type Admission } from './admission';
import { Guidance } from './guidance';
import type { Place } from './place';
import { Question } from './question';

const NEARBY_REACH = 2;
const HEAD_WORDS = 120;

/** The graph under one manifest. It looks only at the fragments that the walk comes near. */
export class Terrain {
  readonly parameters: Parameters;
  readonly question: Question;
  readonly guidance: Guidance;
  readonly admission: Admission | undefined;
  /** The best keyword matches, best first, however their sources are rated: they set the scale of all scores. */
  readonly matches: number[];
  private readonly places = new Map<number, Place>();
  private readonly heads = new Map<number, number>();

  constructor(
    readonly graph: CaseGraph,
    readonly manifest: Manifest,
  ) {
    this.parameters = manifest.parameters;
    this.guidance = new Guidance(graph, manifest);
    this.admission = admissionFor(graph, manifest);
    this.question = new Question(graph, manifest.cues, this.admission);
    this.matches = this.question.search.space.scores.largest(this.parameters.starts);
    if (this.matches.length > 0) this.question.scaleTo(this.question.search.holds(this.matches[0]));
  }

  allows(fragment: number): boolean {
    return !this.admission || this.admission(fragment);
  }

  place(fragment: number): Place {
    let place = this.places.get(fragment);
    if (!place) {
      const holds = this.question.search.holds(fragment);
      place = { fragment, holds, match: this.question.match(holds), uses: null };
      this.places.set(fragment, place);
    }
    return place;
  }

  /** Each use of a keyword in the fragment: its position in the corpus, then which keyword. */
  usesIn(place: Place): number[] {
    const { corpus } = this.graph;
    return (place.uses ??= this.question.search.occurrences(
      corpus.zoneStart(place.fragment, HEADING),
      corpus.zoneStart(place.fragment, ZONES),
    ));
  }

  /** The keywords that the running text on either side of a fragment holds. */
  nearbyMask(fragment: number): number {
    const { masks } = this.question.search.space;
    let mask = 0;
    for (let near = fragment - NEARBY_REACH; near <= fragment + NEARBY_REACH; near++) {
      if (this.graph.fragments.shareDocumentAs(PROSE, fragment, near)) mask |= masks[near];
    }
    return mask;
  }

  /** The keywords that the head of a fragment's document holds: a title page, or a mail's header. */
  headMask(fragment: number): number {
    const { fragments, corpus } = this.graph;
    const first = fragments.firsts[fragments.segmentOf[fragment]];
    if (fragments.shapes[first] !== PROSE) return 0;
    let mask = this.heads.get(first);
    if (mask !== undefined) return mask;
    mask = 0;
    for (
      let near = first, words = 0;
      words < HEAD_WORDS && fragments.segmentOf[near] === fragments.segmentOf[first];
      near++
    ) {
      mask |= this.question.maskOf(this.place(near).holds);
      words += 1 + corpus.bodyEnd(near) - corpus.bodyStart(near);
    }
    this.heads.set(first, mask);
    return mask;
  }

  /** What a step loses by its source's rating. It is squared, so a middling source still makes a corridor. */
  doubtAbout(fragment: number): number {
    const lack = ONE - this.graph.fragments.reliabilities[fragment];
    return lack === 0 ? 0 : times(times(lack, lack), this.parameters.unreliability);
  }

  /** A statement that the run may not read supersedes nothing. */
  revisionOf(fragment: number): number {
    return this.graph.revisions.latest(fragment, this.admission);
  }

  isSuperseded(fragment: number): boolean {
    return this.revisionOf(fragment) !== NOT_REVISED;
  }
}
