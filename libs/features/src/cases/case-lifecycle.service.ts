import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { endRunningDrills } from '../drill/end-drills';
import { AuditLog } from '../platform/audit-log';
import { CaseFeed } from '../platform/case-feed';
import { Realtime, rooms } from '../platform/realtime';
import type { CaseScope } from '../platform/scope';

@Injectable()
export class CaseLifecycleService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  async edit(scope: CaseScope, data: { title?: string; description?: string }): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.feed.append(tenant, scope, 'case.edited');
      await tenant.db.case.update({ where: { id: scope.caseId }, data });
    });
  }

  /** Uploads and runs that were accepted before closing still finish. */
  async setClosed(scope: CaseScope, closed: boolean): Promise<void> {
    const { caseId, userId } = scope;
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const { count } = await tenant.db.case.updateMany({
        where: { id: caseId, closed: !closed },
        data: { closed },
      });
      if (count === 0) return;
      const action = closed ? 'case.closed' : 'case.reopened';
      await this.feed.append(tenant, scope, action);
      this.audit.record(tenant, { action, actorId: userId, caseId });
    });
  }

  /** Every row of a case goes with it, by its foreign key. */
  async delete(scope: CaseScope): Promise<void> {
    const { caseId, userId } = scope;
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.feed.append(tenant, scope, 'case.deleted');
      // Only a drill's row tells whose evidence its copy holds.
      await endRunningDrills(tenant, { caseId }, 'The case was deleted.');
      const { title } = await tenant.db.case.delete({ where: { id: caseId } });
      this.audit.record(tenant, { action: 'case.deleted', actorId: userId, caseId, details: { title } });
    });
    this.realtime.disconnect(rooms.case(caseId));
  }
}
