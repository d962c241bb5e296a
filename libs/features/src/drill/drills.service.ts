import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Drill, DrillStep, DrillSummary, Page, PageQuery } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { mayAskConnection } from '@trails/swarm';
import { AuditLog } from '../audit';
import { type CaseScope, Refusal, toPage } from '../core';
import { citeFragments } from '../documents';
import { getDrill, insertDrill, pageOfDrills } from '../drill-copies';
import { askedBy, getHypothesis, listActiveHypotheses, listHypotheses } from '../hypotheses';
import { OffLoop } from '../off-loop';
import { DrillGround } from './drill-ground';
import { DrillRunner } from './drill-runner';

function toSummary({ id, hypothesisId, status, failure, createdAt }: Rows.Drill): DrillSummary {
  return { id, hypothesisId, status: status as Drill['status'], failure, createdAt: createdAt.toISOString() };
}

const feedsCommons = ({ text }: { text: string }): boolean => !mayAskConnection({ question: text });

/** The caller picks a hypothesis and nothing else, so no request can aim a drill's poison at a real case. */
@Injectable()
export class DrillsService {
  constructor(
    private readonly database: Database,
    private readonly ground: DrillGround,
    private readonly runner: DrillRunner,
    private readonly audit: AuditLog,
  ) {}

  @OffLoop()
  async start(scope: CaseScope, hypothesisId: string | undefined, ownUrl: string): Promise<DrillSummary> {
    const { workspaceId, caseId } = scope;
    await this.ground.endAbandoned(workspaceId);
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const hypothesis = hypothesisId
        ? await getHypothesis(tx, caseId, hypothesisId)
        : ((await listActiveHypotheses(tx, caseId)).find(feedsCommons) ??
          (await listHypotheses(tx, caseId)).find(feedsCommons));
      if (hypothesis && !feedsCommons(hypothesis))
        throw new Refusal(
          409,
          'A question about how two entities are connected leaves no trails. Choose another.',
        );
      if (!hypothesis)
        throw new Refusal(409, 'Ask a question in this case first: a drill bends its corridor.');
      const drill = await insertDrill(tx, {
        caseId,
        hypothesisId: hypothesis.id,
        copyId: randomUUID(),
        accountIds: DrillGround.newAccountIds(),
      });
      if (!drill)
        throw new Refusal(409, 'Another drill is running in this workspace. Try again when it has ended.');
      this.audit.recordAct(tx, scope, 'drill.started', drill.id);
      tx.afterCommit(() => this.runner.launch(drill, { ...askedBy(hypothesis), seed: 'drill' }, ownUrl));
      return toSummary(drill);
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<DrillSummary>> {
    const rows = await this.database.inWorkspace(workspaceId, (tx) => pageOfDrills(tx, caseId, query));
    return toPage(rows, query, (row) => row.id, toSummary);
  }

  /** A drill stores ids only. The copy's fragments have the same ids as the case's, so the text comes from there. */
  async read({ workspaceId, caseId, drillId: id }: CaseScope & { drillId: string }): Promise<Drill> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const row = await getDrill(tx, caseId, id);
      const steps = row.steps as DrillStep[];
      const fragments = await citeFragments(
        tx,
        caseId,
        steps.flatMap(({ run }) => run?.corridor ?? []),
      );
      return { ...toSummary(row), steps, fragments };
    });
  }
}
