import { Injectable } from '@nestjs/common';
import type { CaseMember, CaseRole, Page, PageQuery } from '@trails/contracts';
import { Database } from '@trails/database';
import { AuditLog } from '../audit';
import { type CaseScope, found, notFound, Refusal, toPage } from '../core';
import { pageOfCaseMembers, readStanding, removeFromCases, setCaseMember } from '../directory';
import { isDrillCopy } from '../drill-copies';
import { CaseFeed, Realtime, rooms } from '../live';

@Injectable()
export class CaseMembersService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<CaseMember>> {
    const rows = await this.database.inWorkspace(workspaceId, (tx) => pageOfCaseMembers(tx, caseId, query));
    return toPage(
      rows,
      query,
      (row) => row.userId,
      ({ user, role }) => ({ ...user, role: role as CaseRole }),
    );
  }

  async set(scope: CaseScope, userId: string, role: CaseRole): Promise<void> {
    const { caseId } = scope;
    await this.database.inCase(scope, async (tx) => {
      // The audit log would name the copy, and not the case whose evidence it holds.
      if (await isDrillCopy(tx, caseId)) {
        throw new Refusal(409, "This is a drill's copy of a case, and nobody can join it.");
      }
      const { caseRole } = found(await readStanding(tx, userId, caseId), 'person in this workspace');
      await setCaseMember(tx, caseId, userId, role);
      await this.feed.append(tx, scope, caseRole ? 'member.role-changed' : 'member.added', userId);
      // An admin who adds themself is about to read evidence, and reviewers look for that.
      const action = userId === scope.userId && !caseRole ? 'case.joined' : 'case-member.set';
      this.audit.record(tx, {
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
    await this.database.inCase(scope, async (tx) => {
      if ((await removeFromCases(tx, userId, caseId)) === 0) throw notFound('member of this case');
      await this.feed.append(tx, scope, 'member.removed', userId);
      this.audit.record(tx, {
        action: 'case-member.removed',
        actorId: scope.userId,
        caseId,
        subjectId: userId,
      });
      tx.afterCommit(() => this.realtime.disconnect(rooms.user(userId)));
    });
  }
}
