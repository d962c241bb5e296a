import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { AuditLog } from '../audit';
import type { CaseScope } from '../core';
import { deleteCase, getCase, updateCase } from '../directory';
import { endRunningDrills } from '../drill-copies';
import { CaseFeed, Realtime, rooms } from '../live';

@Injectable()
export class CaseLifecycleService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  async edit(scope: CaseScope, data: { title?: string; description?: string }): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      await this.feed.append(tx, scope, 'case.edited');
      await updateCase(tx, scope.caseId, data);
    });
  }

  /** Uploads and runs that were accepted before closing still finish. */
  async setClosed(scope: CaseScope, closed: boolean): Promise<void> {
    const { caseId, userId } = scope;
    await this.database.inCase(scope, async (tx) => {
      if ((await getCase(tx, caseId)).closed === closed) return;
      await updateCase(tx, caseId, { closed });
      const action = closed ? 'case.closed' : 'case.reopened';
      await this.feed.append(tx, scope, action);
      this.audit.record(tx, { action, actorId: userId, caseId });
    });
  }

  async delete(scope: CaseScope): Promise<void> {
    const { caseId, userId } = scope;
    await this.database.inCase(scope, async (tx) => {
      await this.feed.append(tx, scope, 'case.deleted');
      // Only a drill's row tells whose evidence its copy holds.
      await endRunningDrills(tx, caseId, 'The case was deleted.');
      const { title } = await getCase(tx, caseId);
      await deleteCase(tx, caseId);
      this.audit.record(tx, { action: 'case.deleted', actorId: userId, caseId, details: { title } });
    });
    this.realtime.disconnect(rooms.case(caseId));
  }
}
