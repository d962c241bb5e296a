import type { RunRequest } from '@trails/contracts';
import { buildGraph, buildSegment, caseFileToDocument, type CaseGraph } from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';
import type { Variation } from '../methods/walks';
import { times } from '../random';
import type { PlantedCase } from './planted-case';
import { type CorridorScore, scoreCorridor } from './score-corridor';

const PLANTED_TICKS = 8;

export interface PlantedRun extends CorridorScore {
  /** By the case file's own fragment ids. */
  corridor: string[];
  contrary: string[];
  visitedCount: number;
}

export interface RunOptions {
  suppressed?: string[];
  vary?: Variation;
}

/** Runs the engine on a planted case from its neutral start. Only the case file reaches the engine. */
export class PlantedWalker {
  readonly graph: CaseGraph;
  private readonly idByKey: Map<string | undefined, string>;

  constructor(readonly planted: PlantedCase) {
    this.graph = buildGraph([buildSegment(caseFileToDocument('0'.repeat(20), planted.caseFile))]);
    const fragments = times(this.graph.fragmentCount, (index) => this.graph.fragment(index));
    this.idByKey = new Map(fragments.map(({ key, id }) => [key, id]));
  }

  run(hypothesis: number, seed: string, options: RunOptions = {}): PlantedRun {
    const manifest = createManifest(this.graph, this.request(hypothesis, seed, options));
    const walk = new Walk(this.graph, options.vary?.(manifest) ?? manifest).finish();
    const { corridors, contrary } = walk.result();
    const corridor = (corridors[0]?.steps ?? []).map(({ fragmentId }) => this.keyOf(fragmentId));
    const moves = walk.playback().ticks.flatMap((tick) => tick.moves);
    return {
      ...scoreCorridor(corridor, this.planted.truth, hypothesis),
      corridor,
      contrary: contrary.map(({ fragmentId }) => this.keyOf(fragmentId)),
      visitedCount: new Set(moves.flatMap(({ chosen }) => (chosen ? [chosen.fragment] : []))).size,
    };
  }

  neighboursOf(key: string): string[] {
    return this.graph.links(this.fragmentOf(key), Infinity).map(({ to }) => this.keyOf(to));
  }

  fragmentOf(key: string): number {
    return this.graph.indexOf(this.idByKey.get(key)!);
  }

  request(hypothesis: number, seed: string, options: RunOptions = {}): RunRequest {
    const { text, framings } = this.planted.caseFile.hypotheses[hypothesis];
    return {
      question: text,
      framings,
      seed,
      ticks: PLANTED_TICKS,
      start: this.idByKey.get(this.planted.truth.start),
      suppressed: options.suppressed?.map((key) => this.idByKey.get(key)!),
    };
  }

  private keyOf(fragmentId: string): string {
    return this.graph.fragment(this.graph.indexOf(fragmentId)).key!;
  }
}
