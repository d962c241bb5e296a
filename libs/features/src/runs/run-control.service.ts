import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Run, RunRequest, RunScoring, StartRun } from '@trails/contracts';
import { Database, type Prisma, type SqlTenant, type Tenant } from '@trails/database';
import { ENGINE_VERSION } from '@trails/swarm';
import { v7 as timeOrderedId } from 'uuid';
import { askedBy, chooseHypothesis, HypothesesService } from '../cases/hypotheses.service';
import { readFollower } from '../evidence/rereading/moves';
import { chooseScoring, copyScoreSet, inheritedScoring } from '../models/score-sets';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { makeOnce } from '../platform/idempotency';
import { Outbox } from '../platform/outbox';
import { Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { requireWalkable } from './outdated-runs';
import {
  getRunSummary,
  OPEN_STATUSES,
  type RunScope,
  runSummary,
  type RunSummaryRow,
  toRun,
} from './run-rows';

type NamedFragments = Pick<RunRequest, 'start' | 'suppressed'>;

interface NewRun {
  hypothesisId: string;
  request: RunRequest;
  graphVersion: number | null;
  targetTick?: number;
  cold?: boolean;
  parentRunId?: string;
  scoring?: RunScoring;
}

/** Starts, steps, cancels and archives runs. The walking itself is a worker's job. */
@Injectable()
export class RunControlService {
  constructor(
    private readonly database: Database,
    private readonly hypotheses: HypothesesService,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
  ) {}

  async start(scope: CaseScope, choices: StartRun): Promise<Run> {
    return this.database.sqlInWorkspace(scope.workspaceId, (tenant) => this.startIn(tenant, scope, choices));
  }

  async startIn(
    tenant: SqlTenant,
    scope: CaseScope,
    { hypothesisId, stepped, cold, scorer, waitForDocuments, ...choices }: StartRun,
  ): Promise<Run> {
    const [{ graphVersion }, hypothesis, scoring] = await Promise.all([
      lockCase(tenant, scope.caseId),
      chooseHypothesis(tenant, scope.caseId, { ...choices, hypothesisId }, (fields) =>
        this.hypotheses.findOrAdd(tenant, scope, fields),
      ),
      chooseScoring(tenant, scorer),
    ]);
    const request = {
      ...choices,
      ...(await followChoices(tenant, scope.caseId, choices)),
      ...askedBy(hypothesis, choices.framings),
      seed: choices.seed ?? randomBytes(4).toString('hex'),
    };
    return this.add(tenant, scope, {
      hypothesisId: hypothesis.id,
      request,
      graphVersion: waitForDocuments ? null : graphVersion,
      targetTick: stepped ? 0 : undefined,
      cold,
      scoring,
    });
  }

  async startWhatIf(scope: RunScope, suppressed: string[], cold = false): Promise<Run> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const parent = await getRunSummary(tenant, scope);
      requireWalkable(parent);
      const { id, hypothesisId, graphVersion, hash, request, scoring } = toRun(parent);
      if (graphVersion === null || hash === null)
        throw new Refusal(409, 'This run has not started yet, so there is nothing to vary.');
      const varied = { ...request, suppressed: [...new Set([...(request.suppressed ?? []), ...suppressed])] };
      return this.add(tenant, scope, {
        hypothesisId,
        graphVersion,
        request: varied,
        parentRunId: id,
        cold,
        scoring: inheritedScoring(scoring),
      });
    });
  }

  /** Advances by some ticks, or to the end where `ticks` is null. */
  async advance(scope: RunScope, ticks: number | null): Promise<Run> {
    return this.changeOpenRun(scope, 'run.queued', async (tenant, { targetTick }) => {
      await this.outbox.add(tenant, 'run.advance', scope.caseId, scope.runId);
      return {
        status: 'queued',
        targetTick: ticks === null || targetTick === null ? null : targetTick + ticks,
      };
    });
  }

  async cancel(scope: RunScope): Promise<Run> {
    return this.changeOpenRun(scope, 'run.cancelled', () => Promise.resolve({ status: 'cancelled' }));
  }

  /** Returns how many runs were archived. Their receipts stay as they are. */
  async archiveAll(scope: CaseScope): Promise<number> {
    const { caseId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.feed.append(tenant, scope, 'case.reset');
      await tenant.db.run.updateMany({
        where: { caseId, status: { in: OPEN_STATUSES } },
        data: { status: 'cancelled' },
      });
      return (
        await tenant.db.run.updateMany({ where: { caseId, archived: false }, data: { archived: true } })
      ).count;
    });
  }

  private async add(tenant: SqlTenant, scope: CaseScope, run: NewRun): Promise<Run> {
    const [runId] = await makeOnce(tenant, scope, async () => [await this.insert(tenant, scope, run)]);
    return toRun(await getRunSummary(tenant, { ...scope, runId }));
  }

  private async insert(tenant: SqlTenant, scope: CaseScope, run: NewRun): Promise<string> {
    const { caseId, userId } = scope;
    const {
      hypothesisId,
      request,
      graphVersion,
      targetTick = null,
      cold = false,
      parentRunId = null,
      scoring,
    } = run;
    const id = timeOrderedId();
    await Promise.all([
      this.feed.append(tenant, scope, 'run.queued', id),
      requireFragments(tenant, caseId, request),
      // Postgres stamps it, as it does documents, so it waits for those added before it or in this transaction.
      tenant.sql`
        INSERT INTO runs
          (id, case_id, author_id, hypothesis_id, parent_run_id, request, scoring, graph_version, target_tick, cold,
            engine_version)
        VALUES (${id}::uuid, ${caseId}::uuid, ${userId}::uuid, ${hypothesisId}::uuid, ${parentRunId}::uuid,
          ${JSON.stringify(request)}::json, ${scoring ? JSON.stringify(scoring) : null}::json,
          ${graphVersion}::integer, ${targetTick}::integer, ${cold}, ${ENGINE_VERSION}::integer)`,
      scoring && parentRunId && copyScoreSet(tenant, parentRunId, id),
      this.outbox.add(tenant, scoring?.judging ? 'run.judge' : 'run.advance', caseId, id),
    ]);
    return id;
  }

  private async changeOpenRun(
    scope: RunScope,
    eventType: string,
    change: (tenant: Tenant, run: RunSummaryRow) => Promise<Prisma.RunUpdateInput>,
  ): Promise<Run> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.feed.append(tenant, scope, eventType, scope.runId);
      const run = await getRunSummary(tenant, scope);
      requireWalkable(run);
      if (!OPEN_STATUSES.includes(run.status))
        throw new Refusal(409, `This run is over: its status is ${run.status}.`);
      return toRun(
        await tenant.db.run.update({ where: { id: run.id }, data: await change(tenant, run), ...runSummary }),
      );
    });
  }
}

/** A request may be an old run's, and name fragments of a reading that has since been replaced. */
async function followChoices(
  tenant: SqlTenant,
  caseId: string,
  { start, suppressed }: NamedFragments,
): Promise<NamedFragments> {
  const follow = await readFollower(tenant, caseId, [start ?? [], suppressed ?? []].flat());
  return { start: start && follow(start), suppressed: suppressed?.map(follow) };
}

async function requireFragments(
  { sql }: SqlTenant,
  caseId: string,
  { start, suppressed = [] }: RunRequest,
): Promise<void> {
  const ids = start ? [start, ...suppressed] : suppressed;
  if (ids.length === 0) return;
  // OFFSET 0 forces a lookup for each id. Given thousands, Postgres would read the whole case.
  const [unknown] = await sql<{ id: string } | undefined>`
    SELECT id FROM unnest(${ids}::text[]) AS wanted (id)
    WHERE NOT EXISTS (SELECT FROM fragments WHERE case_id = ${caseId}::uuid AND id = wanted.id OFFSET 0) LIMIT 1`;
  if (unknown) throw new Refusal(422, `This case has no fragment "${unknown.id}".`);
}
