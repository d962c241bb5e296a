import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Playback, RunResult } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import type { CaseGraph } from '@trails/graph';
import { withJudgements } from '@trails/models';
import { createManifest, type Judgements, ManifestMismatchError, RunRequestError, Walk } from '@trails/swarm';
import { checkAccess } from '../access';
import { Connections } from '../charts';
import { type CommonsReading, RunWarmer } from '../commons';
import { getCase } from '../directory';
import { assertNotErased, GraphErasedError, hasPendingFrom } from '../documents';
import { GraphStore } from '../graphs';
import type { CaseJob, JobHandler } from '../jobs';
import { CaseFeed, findLastActor, Realtime } from '../live';
import { findScoreSet } from '../models';
import { findRuns, getRun, isOutdated, type RunKey, type RunRow, storeWalk, updateRun } from '../runs';
import { recordReadings } from '../workbench';

const FRAME_MS = 16;
/** Trying again would not help, and the message is for the run's author. */
const RUN_FAULTS = [RunRequestError, ManifestMismatchError, GraphErasedError];

type Assignment = RunRow<'manifest'> & { graphVersion: number; judgements: Judgements | null };

const runKeyOf = ({ caseId, subjectId }: CaseJob): RunKey => ({ caseId, runId: subjectId });

interface Progress {
  authorId: string;
  walk: Walk;
  playback: Playback;
  result: RunResult;
  graphVersion: number;
  /** Present when the manifest is new. */
  reading?: CommonsReading;
}

/**
 * Walks a run up to its target tick. A run is a pure function of its manifest, so a stepped run
 * resumes by walking again from the start, and no state has to outlive a worker.
 */
@Injectable()
export class RunAdvancer implements JobHandler {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
    private readonly warmer: RunWarmer,
    private readonly connections: Connections,
  ) {}

  async handle(job: CaseJob): Promise<'later' | void> {
    const assignment = await this.load(job);
    if (assignment === undefined || assignment === 'later') return assignment;
    // The judge sends this job again when it is done.
    if (assignment.scoring?.judging) return;
    const { graphVersion } = assignment;
    try {
      const graph = await this.graphs.beforeCommit(job, graphVersion);
      const { manifest, reading } = assignment.manifest
        ? { manifest: assignment.manifest, reading: undefined }
        : await this.begin(job, graph, assignment);
      const walk = new Walk(graph, manifest);
      await this.walkAndStream(job, walk, assignment);
      // Before the case is locked.
      const [playback, result] = [walk.playback(), walk.result()];
      const progress = { walk, playback, result, graphVersion, reading, authorId: assignment.authorId };
      await this.database.inCase(job, (tx) => this.commit(tx, job, progress));
    } catch (error) {
      await this.failOn(job, error);
    }
  }

  /** Fails the run if the fault is its own, and otherwise throws, so that the job is tried again. */
  async failOn(job: CaseJob, error: unknown): Promise<void> {
    if (!RUN_FAULTS.some((fault) => error instanceof fault)) throw error;
    await this.giveUp(job, (error as Error).message);
  }

  async giveUp(
    job: CaseJob,
    failure = 'The worker failed repeatedly on this run. Start it again.',
  ): Promise<void> {
    await this.database.inCase(job, (tx) => this.fail(tx, job, failure));
  }

  async load({ workspaceId, caseId, subjectId }: CaseJob): Promise<Assignment | 'later' | undefined> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const run = (await findRuns(tx, caseId, [subjectId], 'manifest')).at(0);
      if (run?.status !== 'queued' || isOutdated(run)) return undefined;
      // Asked before the version, which must have all that was pending.
      if (run.graphVersion === null && (await hasPendingFrom(tx, caseId, run.createdAt))) return 'later';
      const graphVersion = run.graphVersion ?? (await getCase(tx, caseId)).graphVersion;
      return {
        ...run,
        graphVersion,
        judgements: (run.scoring && (await findScoreSet(tx, run.id))?.judgements) ?? null,
      };
    });
  }

  private async begin(job: CaseJob, graph: CaseGraph, run: Assignment): ReturnType<RunWarmer['warm']> {
    const { request, judgements, authorId: userId } = run;
    const asked = withJudgements(createManifest(graph, request), judgements);
    const manifest = await this.connections.pin({ ...job, userId }, graph, request, asked);
    // The commons weighs passages for a topic, and knows nothing of ties.
    return this.warmer.warm(job, manifest.connection ? { ...run, cold: true } : run, manifest);
  }

  /** Ticks that come faster than a frame go out together. */
  private async walkAndStream(
    { caseId, subjectId: runId }: CaseJob,
    walk: Walk,
    run: Assignment,
  ): Promise<void> {
    let sentTick = run.tick;
    let sentAtMs = performance.now();
    const reachedTarget = (): boolean => walk.done || walk.tick >= (run.targetTick ?? Infinity);
    while (!reachedTarget()) {
      walk.step();
      if (walk.tick <= sentTick || (!reachedTarget() && performance.now() - sentAtMs < FRAME_MS)) continue;
      this.realtime.toCase(caseId, 'run.ticks', { caseId, runId, playback: walk.playback(sentTick) });
      await setImmediate();
      [sentTick, sentAtMs] = [walk.tick, performance.now()];
    }
  }

  private async commit(
    tx: Transaction,
    job: CaseJob,
    { authorId, walk, playback, result, graphVersion, reading }: Progress,
  ): Promise<void> {
    const { caseId, subjectId: id } = job;
    const scope = { caseId, userId: authorId };
    const run = await getRun(tx, runKeyOf(job));
    // Another delivery of this job, or a later step, may have got here first.
    if (
      run.status !== 'queued' ||
      run.tick > walk.tick ||
      (run.graphVersion ?? graphVersion) !== graphVersion
    )
      return;
    await assertNotErased(tx, caseId, graphVersion);
    if (await checkAccess(tx, 'case:write', scope))
      return this.fail(tx, job, 'Its author lost write access before it finished.');
    const status = walk.done ? 'finished' : walk.tick === run.targetTick ? 'paused' : 'queued';
    const walked = {
      tick: walk.tick,
      hash: walk.headHash(),
      receipts: walk.receipts(),
      manifest: walk.manifest,
    };
    await storeWalk(tx, runKeyOf(job), { status, graphVersion, playback, result, ...walked });
    // Anyone may walk a stepped run on.
    const walkerId =
      run.hash === null ? undefined : await findLastActor(tx, caseId, id, ['run.stepped', 'run.resumed']);
    await this.feed.append(tx, { caseId, userId: walkerId ?? authorId }, `run.${status}`, id);
    await this.warmer.record(tx, job, walk, reading);
    await recordReadings(tx, caseId, visitedIn(playback));
  }

  private async fail(tx: Transaction, job: CaseJob, failure: string): Promise<void> {
    if ((await getRun(tx, runKeyOf(job))).status !== 'queued') return;
    await updateRun(tx, runKeyOf(job), { status: 'failed', failure });
    await this.feed.append(tx, { caseId: job.caseId }, 'run.failed', job.subjectId);
  }
}

/** An option that an agent weighed and passed over has not been read. */
function visitedIn({ fragmentIds, ticks }: Playback): string[] {
  const chosen = ticks.flatMap(({ moves }) => moves.flatMap((move) => move.chosen?.fragment ?? []));
  return [...new Set(chosen)].map((index) => fragmentIds[index]);
}
