import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Playback, RunRequest, RunResult, RunScoring } from '@trails/contracts';
import { Database, type SqlTenant } from '@trails/database';
import { withJudgements } from '@trails/models';
import {
  createManifest,
  ENGINE_VERSION,
  type Judgements,
  type Manifest,
  ManifestMismatchError,
  RunRequestError,
  Walk,
} from '@trails/swarm';
import { checkAccess } from '../access/standing';
import { type CommonsReading, RunWarmer, type WarmingChoice } from '../commons/run-warmer';
import { GraphStore } from '../evidence/graph-store';
import { assertNotErased, GraphErasedError } from '../evidence/graph-versions';
import { CaseFeed, lockCase } from '../platform/case-feed';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Realtime } from '../platform/realtime';
import { recordReadings, visitedIn } from '../workbench/readings';

const FRAME_MS = 16;
/** Trying again would not help, and the message is for the run's author. */
const RUN_FAULTS = [RunRequestError, ManifestMismatchError, GraphErasedError];

interface Assignment extends WarmingChoice {
  authorId: string;
  request: RunRequest;
  manifest: Manifest | null;
  scoring: RunScoring | null;
  judgements: Judgements | null;
  graphVersion: number;
  tick: number;
  targetTick: number | null;
}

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
  ) {}

  async handle(job: CaseJob): Promise<'later' | void> {
    const assignment = await this.load(job);
    if (assignment === undefined || assignment === 'later') return assignment;
    // The judge sends this job again when it is done.
    if (assignment.scoring?.judging) return;
    const { request, judgements, graphVersion } = assignment;
    try {
      const graph = await this.graphs.beforeCommit(job, graphVersion);
      const { manifest, reading } = assignment.manifest
        ? { manifest: assignment.manifest, reading: undefined }
        : await this.warmer.warm(job, assignment, withJudgements(createManifest(graph, request), judgements));
      const walk = new Walk(graph, manifest);
      await this.walkAndStream(job, walk, assignment);
      // Before the case is locked.
      const [playback, result] = [walk.playback(), walk.result()];
      const progress = { walk, playback, result, graphVersion, reading, authorId: assignment.authorId };
      await this.database.sqlInWorkspace(job.workspaceId, (tenant) => this.commit(tenant, job, progress));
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
    await this.database.sqlInWorkspace(job.workspaceId, async (tenant) => {
      await lockCase(tenant, job.caseId);
      await this.fail(tenant, job, failure);
    });
  }

  async load({ workspaceId, caseId, subjectId }: CaseJob): Promise<Assignment | 'later' | undefined> {
    const [run] = await this.database.sqlInWorkspace(
      workspaceId,
      ({ sql }) => sql<Assignment & { waits: boolean }>`
      SELECT r.author_id AS "authorId", r.request, r.manifest, r.tick, r.target_tick AS "targetTick", r.cold,
        r.parent_run_id AS "parentRunId", r.scoring, s.judgements, coalesce(r.graph_version, c.graph_version) AS "graphVersion",
        r.graph_version IS NULL AND EXISTS (
          SELECT FROM documents d WHERE d.case_id = c.id AND d.status = 'pending' AND d.created_at <= r.created_at
        ) AS waits
      FROM runs r JOIN cases c ON c.id = r.case_id LEFT JOIN score_sets s ON s.run_id = r.id
      WHERE r.id = ${subjectId}::uuid AND r.case_id = ${caseId}::uuid AND r.status = 'queued'
        AND r.engine_version = ${ENGINE_VERSION}::integer`,
    );
    return run?.waits ? 'later' : run;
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
    tenant: SqlTenant,
    job: CaseJob,
    { authorId, walk, playback, result, graphVersion, reading }: Progress,
  ): Promise<void> {
    const { caseId, subjectId: id } = job;
    const scope = { caseId, userId: authorId };
    const [, [run], refusal] = await Promise.all([
      lockCase(tenant, caseId),
      // Another delivery of this job, or a later step, may have got here first.
      tenant.sql<{ targetTick: number | null } | undefined>`
        SELECT target_tick AS "targetTick" FROM runs
        WHERE id = ${id}::uuid AND case_id = ${caseId}::uuid AND status = 'queued' AND tick <= ${walk.tick}::integer
          AND coalesce(graph_version = ${graphVersion}::integer, true)`,
      checkAccess(tenant, 'case:write', scope),
      assertNotErased(tenant, caseId, graphVersion),
    ]);
    if (!run) return;
    if (refusal) return this.fail(tenant, job, 'Its author lost write access before it finished.');
    const status = walk.done ? 'finished' : walk.tick === run.targetTick ? 'paused' : 'queued';
    await Promise.all([
      tenant.sql`
        UPDATE runs SET status = ${status}, graph_version = ${graphVersion}::integer, tick = ${walk.tick}::integer,
          hash = ${walk.headHash()}, receipts = ${walk.receipts()}, manifest = ${JSON.stringify(walk.manifest)}::json,
          playback = ${JSON.stringify(playback)}::json, result = ${JSON.stringify(result)}::json
        WHERE id = ${id}::uuid`,
      this.feed.append(tenant, scope, `run.${status}`, id),
      this.warmer.record(tenant, job, walk, reading),
      recordReadings(tenant, caseId, visitedIn(playback)),
    ]);
  }

  private async fail(tenant: SqlTenant, { caseId, subjectId: id }: CaseJob, failure: string): Promise<void> {
    const failed = await tenant.sql`
      UPDATE runs SET status = 'failed', failure = ${failure}
      WHERE id = ${id}::uuid AND case_id = ${caseId}::uuid AND status = 'queued' RETURNING id`;
    if (failed.length > 0) await this.feed.append(tenant, { caseId }, 'run.failed', id);
  }
}
