import {
  isSubject,
  MAX_WEIGHT,
  ONE,
  ratio,
  ROLES,
  times,
  WEIGHT_BITS,
  type CaseGraph,
  type Edge,
  type Probe,
} from '@trails/graph';
import type { WeightedCue } from '../manifest/manifest';

/** The cues that a fragment holds. Each cell is a cue's position above how strongly it is held. */
export type Hits = readonly number[];

/** By cue, the strongest hold that any fragment of a chain has on it. */
export type Holds = readonly number[];

/** Any word of the question beside a name is a hint, however common the word. */
const HINT_BASE = 2000;
/** A name pins down a subject when about one fragment in 2^7 has it. */
const SPECIFIC_NAME_BITS = 7;
/** A long question may be answered without its names, in other words. */
const MIN_NAMED_WEIGHT = 4000;
const RIVAL_SUBJECT_FADE = 3000;
const STRETCH_WORDS = 30;

/** A run's cues, found in one graph. */
export class Question {
  readonly probes: Probe[];
  readonly noHolds: Holds;
  /** By cue, what a full hold on it adds to relevance. */
  private worths: number[];
  private readonly turnsOnName: boolean;
  /** By cue, the lighter cues that are other forms of the same word. */
  private readonly kindred: number[][];

  constructor(
    private readonly graph: CaseGraph,
    private readonly cues: WeightedCue[],
  ) {
    this.probes = cues.map((cue) => ({ ...graph.probe(cue)!, weight: cue.weight }));
    this.worths = cues.map(({ weight }) => weight);
    this.noHolds = cues.map(() => 0);
    this.kindred = cues.map(() => []);
    cues.forEach(({ kind, text }, form) => {
      const main = cues.findIndex((cue) => cue.kind === kind && cue.text === text);
      if (main < form) this.kindred[main].push(form);
    });
    const namedWeight = cues.reduce((sum, { named, weight }) => sum + (named ? weight : 0), 0);
    this.turnsOnName =
      namedWeight >= MIN_NAMED_WEIGHT &&
      this.probes.some(
        ({ postings, key }) => postings !== graph.terms && postings.rarity(key) >= SPECIFIC_NAME_BITS * ONE,
      );
  }

  /** Gives the best match a relevance of 1, so that one set of weights serves long and short questions. */
  scaleToBestOf(matches: Hits[]): void {
    const unit = Math.max(ONE / 100, ...matches.map((hits) => this.relevance(hits)));
    this.worths = this.worths.map((worth) => ratio(worth, unit));
  }

  hitsIn(fragment: number): Hits {
    return this.graph.matcher.match(this.probes, fragment);
  }

  /** To hold "employee" is to hold its kindred form "employ" as well, so no later step gains by that. */
  withHolds(holds: Holds, hits: Hits): Holds {
    const next = holds.slice();
    for (const hit of hits) {
      const [cue, hold] = [hit >> WEIGHT_BITS, hit & MAX_WEIGHT];
      next[cue] = Math.max(next[cue], hold);
      for (const form of this.kindred[cue]) next[form] = Math.max(next[form], hold);
    }
    return next;
  }

  /** BM25 over the cues. */
  relevance(hits: Hits): number {
    let worth = 0;
    for (const hit of hits) worth += this.worths[hit >> WEIGHT_BITS] * (hit & MAX_WEIGHT);
    return worth >> WEIGHT_BITS;
  }

  relevanceToFraming(hits: Hits, framing: number): number {
    let worth = 0;
    for (const hit of hits) {
      const cue = hit >> WEIGHT_BITS;
      if (this.cues[cue].framings & (1 << framing)) worth += this.worths[cue] * (hit & MAX_WEIGHT);
    }
    return Math.min(ONE, worth >> WEIGHT_BITS);
  }

  /** The part of the relevance that is not held already. */
  newCoverage(hits: Hits, holds: Holds, deeperHoldShare: number): number {
    let first = 0;
    let deeper = 0;
    for (const hit of hits) {
      const cue = hit >> WEIGHT_BITS;
      const gain = this.worths[cue] * Math.max(0, (hit & MAX_WEIGHT) - holds[cue]);
      if (holds[cue] === 0) first += gain;
      else deeper += gain;
    }
    return (first >> WEIGHT_BITS) + times(deeper >> WEIGHT_BITS, deeperHoldShare);
  }

  /** How surely a fragment is about something that the question names, from 0 to 1. */
  aboutness(hits: Hits): number {
    let best = 0;
    for (const hit of hits) {
      const [{ postings, key }, role] = [this.probes[hit >> WEIGHT_BITS], hit & MAX_WEIGHT];
      if (postings === this.graph.terms || !isSubject(role)) continue;
      const specific = Math.min(ONE, ratio(postings.rarity(key), SPECIFIC_NAME_BITS * ONE));
      const unrivalled = ratio(ONE, ONE + (this.graph.names.subjectCount(key) - 1) * RIVAL_SUBJECT_FADE);
      best = Math.max(best, times(times(times(specific, specific), unrivalled), ratio(role, MAX_WEIGHT)));
    }
    return best;
  }

  /** Whether the question turns on a rare name, and the hits hold no word of any of its names. */
  lacksNames(hits: Hits): boolean {
    return this.turnsOnName && !hits.some((hit) => this.cues[hit >> WEIGHT_BITS].named);
  }

  /** The cue that names the fragment's author or outlet; or -1. */
  sourceCue(hits: Hits): number {
    for (const hit of hits) {
      const cue = hit >> WEIGHT_BITS;
      if ((hit & MAX_WEIGHT) === ROLES.source && this.cues[cue].kind === 'name') return cue;
    }
    return -1;
  }

  namesSource(hits: Hits): boolean {
    return this.sourceCue(hits) >= 0;
  }

  /** The most that the keywords within any one stretch of a fragment's text are worth. */
  densestStretch(fragment: number): number {
    const { corpus, matcher } = this.graph;
    const found = matcher.occurrences(this.probes, matcher.ownTextStart(fragment), corpus.bodyEnd(fragment));
    const counts = this.noHolds.slice();
    let [worth, best, oldest] = [0, 0, 0];
    for (let at = 0; at < found.length; at += 2) {
      if (counts[found[at + 1]]++ === 0) worth += this.worths[found[at + 1]];
      for (; found[at] - found[oldest] >= STRETCH_WORDS; oldest += 2) {
        if (--counts[found[oldest + 1]] === 0) worth -= this.worths[found[oldest + 1]];
      }
      best = Math.max(best, worth);
    }
    return best;
  }

  /** Whether a number stands beside one of the question's words, outside its names. */
  givesNumber(fragment: number): boolean {
    const { corpus, matcher } = this.graph;
    const found = matcher.occurrences(this.probes, corpus.bodyStart(fragment), corpus.bodyEnd(fragment));
    return matcher.hasNumberNear(
      fragment,
      found.filter((_, at) => at % 2 === 0 && !this.cues[found[at + 1]].named),
    );
  }

  /** Whether the question already holds what the link's ends share. */
  asksFor(edge: Edge): boolean {
    return this.graph.matcher.holdsCause(this.probes, edge);
  }

  /** Whether the hits include a word of the question that is outside its names and not held already. */
  hasHint(hits: Hits, holds: Holds): boolean {
    for (const hit of hits) if (this.isHint(hit >> WEIGHT_BITS, holds)) return true;
    return false;
  }

  /** The worth of the best such word around a token of a fragment's text: "directed" before a name, say. */
  bestHint(fragment: number, token: number, window: { before: number; after: number }, holds: Holds): number {
    const { corpus, matcher } = this.graph;
    const first = Math.max(token - window.before, corpus.bodyStart(fragment));
    const last = Math.min(token + window.after, corpus.bodyEnd(fragment));
    const found = matcher.occurrences(this.probes, first, last);
    let best = 0;
    for (let at = 1; at < found.length; at += 2) {
      if (this.isHint(found[at], holds)) best = Math.max(best, HINT_BASE + this.worths[found[at]]);
    }
    return best;
  }

  private isHint(cue: number, holds: Holds): boolean {
    return holds[cue] === 0 && !this.cues[cue].named;
  }
}
