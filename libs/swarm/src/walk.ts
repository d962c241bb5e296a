import type { Findings, Playback, RunResult } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { conclude, describeAnswer, type Conclusion } from './answer/answer';
import { citedFragments } from './answer/citations';
import { connectionFindings } from './connection/findings';
import { PathScorer } from './connection/path-scorer';
import { ENGINE_VERSION, manifestHash, ManifestMismatchError, type Manifest } from './manifest/manifest';
import { PlaybackWriter } from './record/playback';
import { ReceiptLog } from './record/receipt-log';
import { findContrary } from './result/contrary';
import { findCopies } from './result/copies';
import { describeCorridor, supportOf } from './result/corridors';
import { usefulDeposits, type RunDeposit } from './result/deposits';
import { FULL_RANK, withOwnMarks } from './result/ranking';
import { standingOf, type Standing } from './result/standing';
import { Scorer } from './scoring/promise';
import { FITTED_WEIGHTS, hashOfWeights } from './scoring/weights';
import { fragmentsOf } from './terrain/chain';
import { Terrain } from './terrain/terrain';
import { createColony, type Colony } from './tick/colony';
import { forage } from './tick/forage';
import { reduce, type TickRecord } from './tick/reduce';

/** One run, a tick at a time. All of it follows from the graph and the manifest, so to resume is to repeat. */
export class Walk {
  readonly colony: Colony;
  private readonly records: TickRecord[] = [];
  private readonly log: ReceiptLog;
  /** Present in a run between two entities. */
  private readonly paths: PathScorer | undefined;
  private lastStanding: Standing | undefined;
  private writer: PlaybackWriter | undefined;

  /** `weights` are for fitting: a run has those that ship with the engine. */
  constructor(
    private readonly graph: CaseGraph,
    readonly manifest: Manifest,
    weights = FITTED_WEIGHTS,
  ) {
    if (manifest.engineVersion !== ENGINE_VERSION) {
      throw new ManifestMismatchError(
        `This run was made by engine version ${manifest.engineVersion}; this is version ${ENGINE_VERSION}.`,
      );
    }
    if (manifest.weightsHash !== hashOfWeights(weights)) {
      throw new ManifestMismatchError('This run was made with other weights than this release has.');
    }
    if (manifest.graphHash !== graph.hash) {
      throw new ManifestMismatchError('This run was made on another version of the evidence.');
    }
    const terrain = new Terrain(graph, manifest);
    this.paths = manifest.connection && new PathScorer(terrain, weights, manifest.connection);
    this.colony = createColony(this.paths ?? new Scorer(terrain, weights));
    this.log = new ReceiptLog(manifestHash(manifest), this.colony.scorer);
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
    this.lastStanding = undefined;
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
    if (this.paths) return this.findings(limit).ranking;
    return withOwnMarks(this.colony, this.standing().ranked)
      .slice(0, limit)
      .map(({ fragment, score }) => ({
        fragmentId: this.graph.fragments.id(fragment),
        score: score / FULL_RANK,
      }));
  }

  /** The corridors alone, without the search for what disputes or repeats them. */
  corridors(): RunResult['corridors'] {
    return this.paths ? this.findings().corridors : this.describe(this.conclusion());
  }

  /** The result without the reasons for the playback's links, and with at most so many fragments ranked. */
  findings(limit = Infinity): Findings {
    if (this.paths) return connectionFindings(this.paths, [...this.colony.walked.keys()], limit);
    const { terrain } = this.colony;
    const { ranked } = this.standing();
    const conclusion = this.conclusion();
    const corridors = conclusion?.corridors ?? [];
    const cited = conclusion ? citedFragments(conclusion.citations) : [];
    const steps = new Set([...corridors.flatMap(({ chain }) => fragmentsOf(chain)), ...cited]);
    return {
      outcome: this.hasMatch ? 'found' : 'no-match',
      answer: describeAnswer(terrain, conclusion),
      framings: this.manifest.framings,
      corridors: this.describe(conclusion),
      ranking: this.ranking(limit),
      contrary: findContrary(terrain, steps, ranked),
      copies: findCopies(terrain, steps),
      unmatchedTerms: terrain.question.unmatched().map(({ text }) => text),
    };
  }

  result(): RunResult {
    return { ...this.findings(), linkReasons: this.spelledOut().linkReasons() };
  }

  /** What this run would add to the commons. Paths add nothing: they rest on ties that the Warden cannot check. */
  deposits(): RunDeposit[] {
    if (this.paths) return [];
    const { ranked, corridors } = this.standing();
    return usefulDeposits(this.colony, ranked, corridors);
  }

  standing(): Standing {
    return (this.lastStanding ??= standingOf(this.colony));
  }

  private get hasMatch(): boolean {
    return this.colony.scorer.starts.length > 0;
  }

  private conclusion(): Conclusion | undefined {
    const { scorer, terrain } = this.colony;
    return conclude(
      scorer,
      this.standing(),
      scorer.weights[terrain.guidance.isJudged ? 'judged' : 'keywords'],
    );
  }

  private describe(conclusion?: Conclusion): RunResult['corridors'] {
    if (!conclusion) return [];
    return conclusion.corridors.map((each, rank) =>
      describeCorridor(this.colony.scorer, each, supportOf(rank, conclusion.status)),
    );
  }

  private spelledOut(): PlaybackWriter {
    this.writer ??= new PlaybackWriter(this.graph, this.colony.scorer);
    return this.writer.catchUp(this.records, this.log.hashes, this.colony.trails.all);
  }
}
