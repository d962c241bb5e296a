import { Injectable } from '@nestjs/common';
import type { CaseMember, CaseRole, Page, SearchQuery } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { checkAccess } from '../access';
import { AuditLog } from '../audit';
import { type CaseScope, found, notFound, Refusal, toPage } from '../core';
import {
  hasOtherAnalyst,
  pageOfCaseMembers,
  readStanding,
  removeFromCases,
  setCaseMember,
} from '../directory';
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

  async list({ workspaceId, caseId }: CaseScope, query: SearchQuery): Promise<Page<CaseMember>> {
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
      if (caseRole === 'analyst' && role !== 'analyst') await requireOtherAnalyst(tx, caseId, userId);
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
      // An admin must always be able to shut somebody else out.
      const isShutOut =
        userId !== scope.userId && !(await checkAccess(tx, 'workspace:admin', { userId: scope.userId }));
      if (!isShutOut && (await readStanding(tx, userId, caseId))?.caseRole === 'analyst')
        await requireOtherAnalyst(tx, caseId, userId);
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

async function requireOtherAnalyst(tx: Transaction, caseId: string, userId: string): Promise<void> {
  if (!(await hasOtherAnalyst(tx, caseId, userId)))
    throw new Refusal(409, 'This is the last analyst of the case. Make someone else an analyst first.');
}
