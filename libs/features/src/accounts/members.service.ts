import { Injectable } from '@nestjs/common';
import type { Page, SearchQuery, WorkspaceMember, WorkspaceRole } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { AuditLog } from '../audit';
import { notFound, Refusal, toPage, type WorkspaceScope } from '../core';
import {
  caseIdsOfMember,
  changeMember,
  countAdmins,
  lockMember,
  lockWorkspace,
  pageOfMembers,
  removeFromCases,
} from '../directory';
import { CaseFeed, Realtime, rooms } from '../live';
import { deleteApiTokens } from './api-token.store';
import { withdrawLinksBy } from './withdraw-links';

@Injectable()
export class MembersService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  async list({ workspaceId }: WorkspaceScope, query: SearchQuery): Promise<Page<WorkspaceMember>> {
    const rows = await this.database.inWorkspace(workspaceId, (tx) => pageOfMembers(tx, query));
    return toPage(
      rows,
      query,
      (row) => row.userId,
      ({ user: { id, name, email }, role, revokedReason }) => ({
        id,
        name,
        email,
        role: role as WorkspaceRole,
        revoked: revokedReason !== null,
      }),
    );
  }

  async setRole(scope: WorkspaceScope, userId: string, role: WorkspaceRole): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tx) => {
      await lockWorkspace(tx);
      await change(tx, userId, { role });
      this.realtime.workspaceChanged(tx);
      this.audit.record(tx, {
        action: 'member.role-changed',
        actorId: scope.userId,
        subjectId: userId,
        details: { role },
      });
    });
  }

  async remove(scope: WorkspaceScope, userId: string): Promise<void> {
    const find = (tx: Transaction): Promise<string[]> =>
      lockWorkspace(tx).then(() => caseIdsOfMember(tx, userId));
    const hold = (tx: Transaction): Promise<void> => lockMember(tx, userId);
    await this.database.inCases(scope.workspaceId, { find, hold }, (tx) => this.removeIn(tx, scope, userId));
  }

  /** Needs the locks of the workspace and of the person's cases. */
  async removeIn(tx: Transaction, scope: WorkspaceScope, userId: string): Promise<void> {
    for (const caseId of await caseIdsOfMember(tx, userId))
      await this.feed.append(tx, { ...scope, caseId }, 'member.removed', userId);
    await change(tx, userId, { role: 'member', removedAt: new Date() });
    await removeFromCases(tx, userId);
    await deleteApiTokens(tx, { workspaceId: scope.workspaceId, userId });
    this.audit.record(tx, { action: 'member.removed', actorId: scope.userId, subjectId: userId });
    this.realtime.workspaceChanged(tx);
    tx.afterCommit(() => this.realtime.disconnect(rooms.user(userId)));
  }
}

/** Needs the workspace's lock. */
async function change(
  tx: Transaction,
  userId: string,
  data: { role: WorkspaceRole; removedAt?: Date },
): Promise<void> {
  if (!(await changeMember(tx, userId, data))) throw notFound('person in this workspace');
  if ((await countAdmins(tx)) === 0) {
    throw new Refusal(409, 'This is the last admin of the workspace. Make someone else an admin first.');
  }
  if (data.role !== 'admin') await withdrawLinksBy(tx, userId);
}
