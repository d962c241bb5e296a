import { Injectable } from '@nestjs/common';
import {
  idSchema,
  type Invitation,
  type InvitationPreview,
  type NewInvitation,
  type Page,
  type PageQuery,
  type WorkspaceRole,
} from '@trails/contracts';
import { Database, type Queries, type Rows, type Tenant } from '@trails/database';
import { checkAccess, readStanding } from '../access/standing';
import { AuditLog } from '../platform/audit-log';
import { toPage, uuidCursor } from '../platform/paging';
import { found, Refusal } from '../platform/refusal';
import type { WorkspaceScope } from '../platform/scope';
import { createToken, hashToken } from '../platform/secret-token';
import { daysFromNow } from './expiry';
import { countAdmins, lockWorkspace } from './members.service';
import { addUser, amongAccounts } from './new-accounts';
import { hashPassword } from './passwords';

/** `path` is from the server's origin. */
export type IssuedInvitation = Invitation & { path: string };

/** Finds or makes the account that accepts an invitation to `email`, and returns its id. */
export type Invitee = (db: Queries, email: string) => Promise<string>;

function toInvitation({ id, email, role, expiresAt }: Rows.Invitation): Invitation {
  return { id, email, role: role as WorkspaceRole, expiresAt: expiresAt.toISOString() };
}

const spent = (): Refusal =>
  new Refusal(404, 'This invitation has been used, withdrawn or has expired. Ask for a new one.');

export function existingInvitee(userId: string): Invitee {
  return async (db, email) => {
    if (await db.user.count({ where: { id: userId, email } })) return userId;
    throw new Refusal(403, `This invitation is for ${email}, and you are signed in with another address.`);
  };
}

export function newInvitee(name: string, password: string): Invitee {
  return async (db, email) => addUser(db, { name, email, passwordHash: await hashPassword(password) });
}

@Injectable()
export class InvitationsService {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
  ) {}

  async create({ workspaceId, userId }: WorkspaceScope, fields: NewInvitation): Promise<IssuedInvitation> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockWorkspace(tenant);
      return this.add(tenant, userId, userId, fields);
    });
  }

  /** Operators see no evidence, so they cannot invite anyone into a workspace whose admins can. */
  async createForOperator({ workspaceId, userId }: WorkspaceScope, email: string): Promise<IssuedInvitation> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockWorkspace(tenant);
      if (await countAdmins(tenant))
        throw new Refusal(409, 'This workspace has an admin, who invites its people.');
      return this.add(tenant, userId, null, { email, role: 'admin', days: 7 });
    });
  }

  async list({ workspaceId }: WorkspaceScope, query: PageQuery): Promise<Page<Invitation>> {
    const rows = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.invitation.findMany({
        where: { workspaceId, expiresAt: { gt: new Date() }, id: { lt: uuidCursor(query) } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      }),
    );
    return toPage(rows, query, (row) => row.id, toInvitation);
  }

  async withdraw(scope: WorkspaceScope, id: string): Promise<void> {
    const { workspaceId } = scope;
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      const rows = await tenant.sql<{ email: string }>`
        DELETE FROM invitations WHERE workspace_id = ${workspaceId}::uuid AND id = ${id}::uuid RETURNING email`;
      const details = { email: found(rows.at(0), 'invitation').email };
      this.audit.record(tenant, {
        action: 'invitation.withdrawn',
        actorId: scope.userId,
        subjectId: id,
        details,
      });
    });
  }

  async preview(token: string): Promise<InvitationPreview> {
    return this.open(token, async (tenant, { workspaceId, email, role }) => ({
      workspaceId,
      workspaceName: (await tenant.db.workspace.findUniqueOrThrow({ where: { id: workspaceId } })).name,
      email,
      role: role as WorkspaceRole,
      hasAccount: (await amongAccounts(tenant, (db) => db.user.count({ where: { email } }))) > 0,
    }));
  }

  /** Returns the id of the person who joined. */
  async accept(token: string, invitee: Invitee): Promise<string> {
    return this.open(token, async (tenant, { id, workspaceId, email, role }) => {
      if ((await tenant.db.invitation.deleteMany({ where: { id } })).count === 0) throw spent();
      const userId = await amongAccounts(tenant, (db) => invitee(db, email));
      // Someone who comes back starts in no case. A revocation stays: only reinstatement lifts it.
      if (!(await readStanding(tenant, userId)))
        await tenant.db.caseMember.deleteMany({ where: { workspaceId, userId } });
      await tenant.db.membership.upsert({
        where: { workspaceId_userId: { workspaceId, userId } },
        create: { workspaceId, userId, role },
        update: { role, removedAt: null },
      });
      this.audit.record(tenant, {
        action: 'invitation.accepted',
        actorId: userId,
        subjectId: id,
        details: { email, role },
      });
      return userId;
    });
  }

  private async add(
    tenant: Tenant,
    actorId: string,
    inviterId: string | null,
    { email, role, days }: NewInvitation,
  ): Promise<IssuedInvitation> {
    const { db, workspaceId } = tenant;
    if (
      inviterId &&
      (await db.membership.count({ where: { workspaceId, removedAt: null, user: { email } } }))
    ) {
      throw new Refusal(409, `${email} is already in this workspace.`);
    }
    await db.invitation.deleteMany({
      where: { workspaceId, OR: [{ email }, { expiresAt: { lt: new Date() } }] },
    });
    const { token, tokenHash } = createToken();
    const row = await db.invitation.create({
      data: { email, role, inviterId, tokenHash, expiresAt: daysFromNow(days) },
    });
    const details = { email, role, byOperator: inviterId === null };
    this.audit.record(tenant, { action: 'invitation.created', actorId, subjectId: row.id, details });
    // The token names its workspace, so that it can be looked up under row-level security.
    return { ...toInvitation(row), path: `/invitation#${workspaceId}.${token}` };
  }

  private async open<Result>(
    token: string,
    work: (tenant: Tenant, invitation: Rows.Invitation) => Promise<Result>,
  ): Promise<Result> {
    const [prefix, secret = ''] = token.split('.');
    const workspaceId = idSchema.safeParse(prefix).data;
    if (!workspaceId) throw spent();
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const invitation = await tenant.db.invitation.findFirst({
        where: { workspaceId, tokenHash: hashToken(secret), expiresAt: { gt: new Date() } },
      });
      if (!invitation || !(await couldStillBeIssued(tenant, invitation))) throw spent();
      return work(tenant, invitation);
    });
  }
}

/** Otherwise an admin could keep a way back in, for after their removal. */
async function couldStillBeIssued(tenant: Tenant, { inviterId }: Rows.Invitation): Promise<boolean> {
  if (inviterId === null) return (await countAdmins(tenant)) === 0;
  return (await checkAccess(tenant, 'workspace:admin', { userId: inviterId })) === null;
}
