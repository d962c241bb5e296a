import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Drill, DrillStep, DrillSummary, Page, PageQuery } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { askedBy, getHypothesis, listHypotheses } from '../cases/hypotheses.service';
import { citeFragments } from '../evidence/fragment-rows';
import { AuditLog } from '../platform/audit-log';
import { toPage, uuidCursor } from '../platform/paging';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { DrillGround } from './drill-ground';
import { DrillRunner } from './drill-runner';

function toSummary({ id, hypothesisId, status, failure, createdAt }: Rows.Drill): DrillSummary {
  return { id, hypothesisId, status: status as Drill['status'], failure, createdAt: createdAt.toISOString() };
}

/** The caller picks a hypothesis and nothing else, so no request can aim a drill's poison at a real case. */
@Injectable()
export class DrillsService {
  constructor(
    private readonly database: Database,
    private readonly ground: DrillGround,
    private readonly runner: DrillRunner,
    private readonly audit: AuditLog,
  ) {}

  async start(scope: CaseScope, hypothesisId: string | undefined, ownUrl: string): Promise<DrillSummary> {
    const { workspaceId, caseId } = scope;
    await this.ground.endAbandoned(workspaceId);
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const hypothesis = hypothesisId
        ? await getHypothesis(tenant, caseId, hypothesisId)
        : (await listHypotheses(tenant, caseId)).at(0);
      if (!hypothesis)
        throw new Refusal(409, 'Ask a question in this case first: a drill bends its corridor.');
      const [drill] = await tenant.db.drill.createManyAndReturn({
        data: {
          caseId,
          hypothesisId: hypothesis.id,
          copyId: randomUUID(),
          accountIds: DrillGround.newAccountIds(),
        },
        skipDuplicates: true,
      });
      if (!drill)
        throw new Refusal(409, 'Another drill is running in this workspace. Try again when it has ended.');
      this.audit.recordAct(tenant, scope, 'drill.started', drill.id);
      tenant.afterCommit(() => this.runner.launch(drill, { ...askedBy(hypothesis), seed: 'drill' }, ownUrl));
      return toSummary(drill);
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<DrillSummary>> {
    const rows = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.drill.findMany({
        where: { caseId, id: { lt: uuidCursor(query) } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      }),
    );
    return toPage(rows, query, (row) => row.id, toSummary);
  }

  /** A drill stores ids only. The copy's fragments have the same ids as the case's, so the text comes from there. */
  async read({ workspaceId, caseId, drillId: id }: CaseScope & { drillId: string }): Promise<Drill> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const row = found(await tenant.db.drill.findFirst({ where: { caseId, id } }), 'drill');
      const steps = row.steps as DrillStep[];
      const fragments = await citeFragments(
        tenant,
        caseId,
        steps.flatMap(({ run }) => run?.corridor ?? []),
      );
      return { ...toSummary(row), steps, fragments };
    });
  }
}
