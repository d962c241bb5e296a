import type { Stance } from '@trails/contracts';
import {
  columnsOf,
  HEADING,
  parseLinkId,
  positionOfName,
  typeInId,
  type CaseGraph,
  type Edge,
} from '@trails/graph';
import { LEADING_BIAS } from '../manifest/inputs';
import type { Manifest } from '../manifest/manifest';

/** The words of a fragment that a model took for the answer. */
export interface Reading {
  start: number;
  end: number;
  grade: number;
}

const NO_FRAGMENT = -1;

/** What a run is told beyond its question, by the commons and by a model, looked up by fragment number. */
export class Guidance {
  readonly isJudged: boolean;
  readonly fragmentBiases: Map<number, number>;
  /** The biases that are strong enough to lead a walk where it would not have looked. */
  readonly leadingBiases: Map<number, number>;
  /** 1 for a fragment that the run's author kept under this question, and -1 for one that they rejected. */
  readonly ownMarks: Map<number, number>;
  readonly relevance: Map<number, number>;
  readonly described: Map<number, number>;
  /** By fragment, the name in it that a model took for the one that the question describes. */
  readonly bridges = new Map<number, { name: number; grade: number }>();
  readonly stances: Map<number, Stance>;
  readonly stanceWeights: Map<number, number>;
  /** The grade of the surest answer that a model read anywhere. */
  readonly bestReading?: number;
  private readonly judgesSteps: boolean;
  private readonly steps = new Map<string, number>();
  private readonly readings = new Map<string, Reading>();
  private readonly linkBiases = new Map<string, number>();

  constructor(
    private readonly graph: CaseGraph,
    { commons, judgements }: Manifest,
  ) {
    this.fragmentBiases = this.byFragment(commons?.fragments);
    this.leadingBiases = new Map(
      [...this.fragmentBiases].filter(([, bias]) => Math.abs(bias) >= LEADING_BIAS),
    );
    const biasOf = (id: string): number => this.fragmentBiases.get(graph.indexOf(id)) ?? 0;
    this.ownMarks = this.byFragment(commons?.own?.map((id) => [id, Math.sign(biasOf(id))]));
    this.relevance = this.byFragment(judgements?.relevance);
    this.described = this.byFragment(judgements?.described);
    for (const [id, token, grade] of judgements?.bridges ?? [])
      this.addBridge(graph.indexOf(id), token, grade);
    this.stances = this.byFragment(judgements?.stances.map(([id, stance]) => [id, stance]));
    this.stanceWeights = this.byFragment(judgements?.stances.map(([id, , weight = 0]) => [id, weight]));
    this.judgesSteps = judgements?.steps !== undefined;
    this.isJudged = this.relevance.size > 0;
    for (const [from, to, grade] of judgements?.steps ?? []) this.steps.set(this.pairOf(from, to), grade);
    for (const [id, from, start, end, grade] of judgements?.readings ?? [])
      this.readings.set(this.pairOf(from, id), { start, end, grade });
    if (this.readings.size > 0)
      this.bestReading = Math.max(...Array.from(this.readings.values(), ({ grade }) => grade));
    for (const [id, bias] of commons?.links ?? []) {
      const ends = parseLinkId(id);
      if (!ends) continue;
      for (const pair of [this.pairOf(ends.from, ends.to), this.pairOf(ends.to, ends.from)])
        this.linkBiases.set(`${pair} ${ends.type}`, bias);
    }
  }

  linkBias(from: number, { to, type }: Edge): number {
    return this.linkBiases.size === 0 ? 0 : (this.linkBiases.get(`${from} ${to} ${typeInId(type)}`) ?? 0);
  }

  /** How surely a model took this name, or a longer form of it, for the one described; 0 if it did not. */
  meantGrade(fragment: number, name: number): number {
    const meant = this.bridges.get(fragment);
    return meant && (meant.name === name || this.graph.names.dictionary.isShortFormOf(name, meant.name))
      ? meant.grade
      : 0;
  }

  /** A model that judged no steps gave each fragment one grade, however it is reached. */
  stepGrade(from: number, to: number): number | undefined {
    if (!this.isJudged) return undefined;
    return this.judgesSteps ? this.steps.get(`${from} ${to}`) : this.relevance.get(to);
  }

  /** What a model read in a fragment, alone or after the step before it. */
  readingOf(fragment: number, from = NO_FRAGMENT): Reading | undefined {
    return this.readings.size === 0
      ? undefined
      : this.readings.get(`${this.judgesSteps ? from : NO_FRAGMENT} ${fragment}`);
  }

  private addBridge(fragment: number, token: number, grade: number): void {
    if (fragment === NO_FRAGMENT) return;
    const name = fullestNameAt(this.graph, fragment, this.graph.corpus.zoneStart(fragment, HEADING) + token);
    if (name !== undefined) this.bridges.set(fragment, { name, grade });
  }

  private byFragment<Value>(entries: [string, Value][] = []): Map<number, Value> {
    const found = new Map(entries.map(([id, value]) => [this.graph.indexOf(id), value]));
    found.delete(NO_FRAGMENT);
    return found;
  }

  private pairOf(from: string | null, to: string): string {
    return `${from === null ? NO_FRAGMENT : this.graph.indexOf(from)} ${this.graph.indexOf(to)}`;
  }
}

/** Of the names that a fragment first gives at a position, the one with the most words. */
function fullestNameAt({ names }: CaseGraph, fragment: number, position: number): number | undefined {
  return columnsOf(names.postings.byFragment, fragment)
    .filter((name) => positionOfName(names, name, fragment) === position)
    .sort((left, right) => names.dictionary.wordCount(right) - names.dictionary.wordCount(left))
    .at(0);
}
