import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { getRunSummary, type RunScope } from '../runs/run-rows';

/** Each analyst's conclusion is their own, so nobody can overwrite another's. */
@Injectable()
export class ConclusionsService {
  constructor(private readonly database: Database) {}

  async read(scope: RunScope): Promise<string> {
    const { caseId, runId, userId: authorId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await getRunSummary(tenant, scope);
      return (await tenant.db.conclusion.findFirst({ where: { caseId, runId, authorId } }))?.text ?? '';
    });
  }

  async save(scope: RunScope, text: string): Promise<void> {
    const key = { caseId: scope.caseId, runId: scope.runId, authorId: scope.userId };
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await getRunSummary(tenant, scope);
      await tenant.db.conclusion.upsert({ where: { caseId_runId_authorId: key }, create: { ...key, text }, update: { text } });
    });
  }
}
