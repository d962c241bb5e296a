import type { Playback, RunResult } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { ENGINE_VERSION, manifestHash, ManifestMismatchError, type Manifest } from './manifest/manifest';
import { PlaybackWriter } from './record/playback';
import { ReceiptLog } from './record/receipt-log';
import { findContrary } from './result/contrary';
import { findCopies } from './result/copies';
import { describeCorridor, pickCorridors } from './result/corridors';
import { usefulDeposits, type RunDeposit } from './result/deposits';
import { FULL_RANK, rankFragments } from './result/ranking';
import { stepsOf, type Chain } from './terrain/chain';
import { Terrain } from './terrain/terrain';
import { createColony, type Colony } from './tick/colony';
import { forage } from './tick/forage';
import { reduce, type TickRecord } from './tick/reduce';

/** One run, a tick at a time. All of it follows from the graph and the manifest, so to resume is to repeat. */
export class Walk {
  private readonly colony: Colony;
  private readonly records: TickRecord[] = [];
  private readonly log: ReceiptLog;
  private writer: PlaybackWriter | undefined;

  constructor(
    private readonly graph: CaseGraph,
    readonly manifest: Manifest,
  ) {
    if (manifest.engineVersion !== ENGINE_VERSION) {
      throw new ManifestMismatchError(
        `This run was made by engine version ${manifest.engineVersion}; this is version ${ENGINE_VERSION}.`,
      );
    }
    if (manifest.graphHash !== graph.hash) {
      throw new ManifestMismatchError('This run was made on another version of the evidence.');
    }
    this.colony = createColony(new Terrain(graph, manifest));
    this.log = new ReceiptLog(manifestHash(manifest));
  }

  get tick(): number {
    return this.colony.tick;
  }

  /** A question that matches nothing is done at tick 0. */
  get done(): boolean {
    return this.tick >= this.manifest.ticks || !this.hasMatch;
  }

  step(): void {
    if (this.done) return;
    const proposals = this.colony.frontiers.map((_, agent) => forage(this.colony, agent));
    const record = reduce(this.colony, proposals);
    this.records.push(record);
    this.log.append(record);
  }

  finish(): this {
    while (!this.done) this.step();
    return this;
  }

  receipts(): Uint8Array {
    return this.log.bytes();
  }

  /** The last receipt's hash; before the first tick, the manifest's. */
  headHash(): string {
    return this.log.head;
  }

  playback(afterTick = 0): Playback {
    return this.spelledOut().playback(afterTick);
  }

  /** The ranking alone, which is much cheaper than `result`. */
  ranking(limit = Infinity): RunResult['ranking'] {
    return rankFragments(this.colony.terrain, this.chains())
      .slice(0, limit)
      .map(({ fragment, score }) => ({
        fragmentId: this.graph.fragments.id(fragment),
        score: score / FULL_RANK,
      }));
  }

  /** The corridors alone, without the search for what disputes or repeats them. */
  corridors(): RunResult['corridors'] {
    const { terrain } = this.colony;
    return pickCorridors(terrain, this.chains()).map((chain) => describeCorridor(terrain, chain));
  }

  result(): RunResult {
    const { terrain } = this.colony;
    const corridors = pickCorridors(terrain, this.chains());
    const steps = new Set(corridors.flatMap(stepsOf).map(({ place }) => place.fragment));
    return {
      outcome: this.hasMatch ? 'found' : 'no-match',
      framings: this.manifest.framings,
      corridors: corridors.map((chain) => describeCorridor(terrain, chain)),
      ranking: this.ranking(),
      contrary: findContrary(terrain, steps, rankFragments(this.colony.terrain, this.chains())),
      copies: findCopies(terrain, steps),
      unmatchedTerms: this.manifest.unmatchedTerms,
      linkReasons: this.spelledOut().linkReasons(),
    };
  }

  /** What this run would add to the commons. */
  deposits(): RunDeposit[] {
    const chains = this.chains();
    return usefulDeposits(
      this.colony,
      rankFragments(this.colony.terrain, chains),
      pickCorridors(this.colony.terrain, chains),
    );
  }

  private get hasMatch(): boolean {
    return this.colony.terrain.starts.length > 0;
  }

  private chains(): Chain[] {
    return [...this.colony.walked.keys()];
  }

  private spelledOut(): PlaybackWriter {
    this.writer ??= new PlaybackWriter(this.graph);
    return this.writer.catchUp(this.records, this.log.hashes, this.colony.trails.all);
  }
}
