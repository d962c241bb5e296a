import { Injectable } from '@nestjs/common';
import { Database, type Tenant } from '@trails/database';
import { type Erasure, EvidenceHooks } from '../evidence/evidence-hooks';
import { redactQuotations } from '../evidence/quotations';
import { lockCase } from '../platform/case-feed';
import { Refusal } from '../platform/refusal';
import { getRunSummary, type RunScope } from '../runs/run-rows';

async function redactConclusions({ db }: Tenant, erasure: Erasure): Promise<void> {
  for (const { caseId, runId, authorId, text } of await db.conclusion.findMany({
    where: { caseId: erasure.caseId },
  })) {
    const redacted = redactQuotations(text, erasure);
    if (redacted !== text)
      await db.conclusion.updateMany({ where: { caseId, runId, authorId }, data: { text: redacted } });
  }
}

/** Each analyst's conclusion is their own, so nobody can overwrite another's. */
@Injectable()
export class ConclusionsService {
  constructor(
    private readonly database: Database,
    hooks: EvidenceHooks,
  ) {
    hooks.onErasure(redactConclusions);
  }

  async read(scope: RunScope): Promise<string> {
    const { caseId, runId, userId: authorId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await getRunSummary(tenant, scope);
      return (await tenant.db.conclusion.findFirst({ where: { caseId, runId, authorId } }))?.text ?? '';
    });
  }

  async save(scope: RunScope, text: string, replaces?: string): Promise<void> {
    const key = { caseId: scope.caseId, runId: scope.runId, authorId: scope.userId };
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockCase(tenant, scope.caseId);
      await getRunSummary(tenant, scope);
      const stored = (await tenant.db.conclusion.findFirst({ where: key }))?.text ?? '';
      if (replaces !== undefined && stored !== replaces && stored !== text)
        throw new Refusal(409, 'Your conclusion has been changed elsewhere since you began.');
      await tenant.db.conclusion.upsert({
        where: { caseId_runId_authorId: key },
        create: { ...key, text },
        update: { text },
      });
    });
  }
}
