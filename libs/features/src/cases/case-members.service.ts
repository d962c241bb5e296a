import { Injectable } from '@nestjs/common';
import type { CaseMember, CaseRole, Page, PageQuery } from '@trails/contracts';
import { Database } from '@trails/database';
import { readStanding } from '../access/standing';
import { AuditLog } from '../platform/audit-log';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { toPage, uuidCursor } from '../platform/paging';
import { Realtime, rooms } from '../platform/realtime';
import { found, notFound, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';

@Injectable()
export class CaseMembersService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<CaseMember>> {
    const rows = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.caseMember.findMany({
        where: { caseId, userId: { gt: uuidCursor(query) } },
        include: { user: { select: { id: true, name: true, email: true } } },
        orderBy: { userId: 'asc' },
        take: query.limit + 1,
      }),
    );
    return toPage(
      rows,
      query,
      (row) => row.userId,
      ({ user, role }) => ({ ...user, role: role as CaseRole }),
    );
  }

  async set(scope: CaseScope, userId: string, role: CaseRole): Promise<void> {
    const { caseId } = scope;
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockCase(tenant, caseId);
      // The audit log would name the copy, and not the case whose evidence it holds.
      if (await tenant.db.drill.count({ where: { copyId: caseId } })) {
        throw new Refusal(409, "This is a drill's copy of a case, and nobody can join it.");
      }
      const { caseRole } = found(await readStanding(tenant, userId, caseId), 'person in this workspace');
      await tenant.db.caseMember.upsert({
        where: { caseId_userId: { caseId, userId } },
        create: { caseId, userId, role },
        update: { role },
      });
      await this.feed.append(tenant, scope, caseRole ? 'member.role-changed' : 'member.added', userId);
      // An admin who adds themself is about to read evidence, and reviewers look for that.
      const action = userId === scope.userId && !caseRole ? 'case.joined' : 'case-member.set';
      this.audit.record(tenant, {
        action,
        actorId: scope.userId,
        caseId,
        subjectId: userId,
        details: { role },
      });
    });
  }

  async remove(scope: CaseScope, userId: string): Promise<void> {
    const { caseId } = scope;
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockCase(tenant, caseId);
      const { count } = await tenant.db.caseMember.deleteMany({ where: { caseId, userId } });
      if (count === 0) throw notFound('member of this case');
      await this.feed.append(tenant, scope, 'member.removed', userId);
      this.audit.record(tenant, {
        action: 'case-member.removed',
        actorId: scope.userId,
        caseId,
        subjectId: userId,
      });
      tenant.afterCommit(() => this.realtime.disconnect(rooms.user(userId)));
    });
  }
}
