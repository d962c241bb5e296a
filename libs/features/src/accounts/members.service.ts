import { Injectable } from '@nestjs/common';
import type { Page, PageQuery, WorkspaceMember, WorkspaceRole } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { AuditLog } from '../platform/audit-log';
import { CaseFeed } from '../platform/case-feed';
import { toPage, uuidCursor } from '../platform/paging';
import { Realtime, rooms } from '../platform/realtime';
import { found, notFound, Refusal } from '../platform/refusal';
import type { WorkspaceScope } from '../platform/scope';

/** Orders changes to a workspace's people, so that two admins cannot each remove the other. */
export async function lockWorkspace({ db, workspaceId }: Tenant): Promise<void> {
  const rows = await db.$queryRaw<
    object[]
  >`SELECT id FROM workspaces WHERE id = ${workspaceId}::uuid FOR NO KEY UPDATE`;
  found(rows.at(0), 'workspace');
}

/** Admins who can act: one whose write access is revoked cannot. */
export async function countAdmins({ db, workspaceId }: Tenant): Promise<number> {
  return db.membership.count({ where: { workspaceId, role: 'admin', removedAt: null, revokedReason: null } });
}

@Injectable()
export class MembersService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  async list({ workspaceId }: WorkspaceScope, query: PageQuery): Promise<Page<WorkspaceMember>> {
    const rows = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.membership.findMany({
        where: { workspaceId, removedAt: null, userId: { gt: uuidCursor(query) } },
        include: { user: true },
        orderBy: { userId: 'asc' },
        take: query.limit + 1,
      }),
    );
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
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await lockWorkspace(tenant);
      await change(tenant, userId, { role });
      this.audit.record(tenant, {
        action: 'member.role-changed',
        actorId: scope.userId,
        subjectId: userId,
        details: { role },
      });
    });
  }

  async remove(scope: WorkspaceScope, userId: string): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, (tenant) => this.removeIn(tenant, scope, userId));
  }

  async removeIn(tenant: Tenant, scope: WorkspaceScope, userId: string): Promise<void> {
    const where = { workspaceId: scope.workspaceId, userId };
    await lockWorkspace(tenant);
    // Cases are locked before the membership, and in order, as a quarantine locks them.
    for (const { caseId } of await tenant.db.caseMember.findMany({ where, orderBy: { caseId: 'asc' } })) {
      await this.feed.append(tenant, { ...scope, caseId }, 'member.removed', userId);
    }
    await change(tenant, userId, { role: 'member', removedAt: new Date() });
    await tenant.db.caseMember.deleteMany({ where });
    await tenant.db.apiToken.deleteMany({ where });
    this.audit.record(tenant, { action: 'member.removed', actorId: scope.userId, subjectId: userId });
    tenant.afterCommit(() => this.realtime.disconnect(rooms.user(userId)));
  }
}

/** Needs the workspace's lock. */
async function change(
  tenant: Tenant,
  userId: string,
  data: { role: WorkspaceRole; removedAt?: Date },
): Promise<void> {
  const { db, workspaceId } = tenant;
  const { count } = await db.membership.updateMany({ where: { workspaceId, userId, removedAt: null }, data });
  if (count === 0) throw notFound('person in this workspace');
  if ((await countAdmins(tenant)) === 0) {
    throw new Refusal(409, 'This is the last admin of the workspace. Make someone else an admin first.');
  }
  if (data.role !== 'admin') await db.invitation.deleteMany({ where: { workspaceId, inviterId: userId } });
}
