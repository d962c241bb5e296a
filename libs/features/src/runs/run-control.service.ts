import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Hypothesis, Run, RunRequest, RunScoring, StartRun } from '@trails/contracts';
import { Database, type Prisma, type Tenant } from '@trails/database';
import { getHypothesis, HypothesesService } from '../cases/hypotheses.service';
import { chooseScoring, copyScoreSet, inheritedScoring } from '../models/score-sets';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { makeOnce } from '../platform/idempotency';
import { Outbox } from '../platform/outbox';
import { Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { getRunSummary, type RunScope, runSummary, type RunSummaryRow, toRun } from './run-rows';

const OPEN_STATUSES = ['queued', 'paused'];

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
    return this.database.inWorkspace(scope.workspaceId, (tenant) => this.startIn(tenant, scope, choices));
  }

  async startIn(
    tenant: Tenant,
    scope: CaseScope,
    { hypothesisId, stepped, cold, scorer, waitForDocuments, ...choices }: StartRun,
  ): Promise<Run> {
    const { graphVersion } = await lockCase(tenant, scope.caseId);
    const hypothesis = await this.hypothesisFor(tenant, scope, hypothesisId, choices);
    const request = {
      ...choices,
      question: hypothesis.text,
      framings: choices.framings ?? (hypothesis.framings.length > 0 ? hypothesis.framings : undefined),
      seed: choices.seed ?? randomBytes(4).toString('hex'),
    };
    return this.add(tenant, scope, {
      hypothesisId: hypothesis.id,
      request,
      graphVersion: waitForDocuments ? null : graphVersion,
      targetTick: stepped ? 0 : undefined,
      cold,
      scoring: await chooseScoring(tenant, scorer),
    });
  }

  async startWhatIf(scope: RunScope, suppressed: string[], cold = false): Promise<Run> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const { id, hypothesisId, graphVersion, hash, request, scoring } = toRun(
        await getRunSummary(tenant, scope),
      );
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

  private async hypothesisFor(
    tenant: Tenant,
    scope: CaseScope,
    id: string | undefined,
    { question, framings }: Partial<RunRequest>,
  ): Promise<Hypothesis> {
    if (id && !question) return getHypothesis(tenant, scope.caseId, id);
    if (question && !id) return this.hypotheses.findOrAdd(tenant, scope, { text: question, framings });
    throw new Refusal(400, 'Give either a question or a hypothesisId.');
  }

  private async add(tenant: Tenant, scope: CaseScope, run: NewRun): Promise<Run> {
    const { caseId, userId: authorId } = scope;
    const [runId] = await makeOnce(tenant, scope, async () => {
      await requireFragments(tenant, caseId, run.request);
      const row = await tenant.db.run.create({ data: { caseId, authorId, ...run }, select: { id: true } });
      await this.feed.append(tenant, scope, 'run.queued', row.id);
      if (run.scoring && run.parentRunId) await copyScoreSet(tenant, run.parentRunId, row.id);
      await this.outbox.add(tenant, run.scoring?.judging ? 'run.judge' : 'run.advance', caseId, row.id);
      return [row.id];
    });
    return toRun(await getRunSummary(tenant, { ...scope, runId }));
  }

  private async changeOpenRun(
    scope: RunScope,
    eventType: string,
    change: (tenant: Tenant, run: RunSummaryRow) => Promise<Prisma.RunUpdateInput>,
  ): Promise<Run> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.feed.append(tenant, scope, eventType, scope.runId);
      const run = await getRunSummary(tenant, scope);
      if (!OPEN_STATUSES.includes(run.status))
        throw new Refusal(409, `This run is over: its status is ${run.status}.`);
      return toRun(
        await tenant.db.run.update({ where: { id: run.id }, data: await change(tenant, run), ...runSummary }),
      );
    });
  }
}

async function requireFragments(
  { db }: Tenant,
  caseId: string,
  { start, suppressed = [] }: RunRequest,
): Promise<void> {
  const ids = start ? [start, ...suppressed] : suppressed;
  if (ids.length === 0) return;
  const rows = await db.fragment.findMany({ where: { caseId, id: { in: ids } }, select: { id: true } });
  const known = new Set(rows.map((row) => row.id));
  const unknown = ids.find((id) => !known.has(id));
  if (unknown) throw new Refusal(422, `This case has no fragment "${unknown}".`);
}
