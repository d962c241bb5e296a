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
import { Database, type Rows, type Transaction } from '@trails/database';
import { checkAccess } from '../access';
import { AuditLog } from '../audit';
import { createToken, found, hashToken, Refusal, toPage, type WorkspaceScope } from '../core';
import {
  admitMember,
  countAdmins,
  countMembers,
  findUserByEmail,
  getWorkspace,
  lockWorkspace,
  readStanding,
  removeFromCases,
} from '../directory';
import { Realtime } from '../live';
import { daysFromNow } from './expiry';
import { findInvitation, insertInvitation, pageOfInvitations, takeInvitation } from './invitation.store';
import { addUser } from './new-accounts';
import { hashPassword } from './passwords';

/** `path` is from the server's origin. */
export type IssuedInvitation = Invitation & { path: string };

/** Finds or makes the account that accepts an invitation to `email`, and returns its id. */
export type Invitee = (outside: Transaction, email: string) => Promise<string>;

function toInvitation({ id, email, role, expiresAt }: Rows.Invitation): Invitation {
  return { id, email, role: role as WorkspaceRole, expiresAt: expiresAt.toISOString() };
}

const spent = (): Refusal =>
  new Refusal(404, 'This invitation has been used, withdrawn or has expired. Ask for a new one.');

export class OtherAddress extends Refusal {
  constructor(email: string) {
    super(403, `This invitation is for ${email}, and you are signed in with another address.`);
  }
}

export function existingInvitee(userId: string): Invitee {
  return async (tx, email) => {
    if ((await findUserByEmail(tx, email))?.id === userId) return userId;
    throw new OtherAddress(email);
  };
}

export function newInvitee(name: string, password: string): Invitee {
  return async (tx, email) => addUser(tx, { name, email, passwordHash: await hashPassword(password) });
}

@Injectable()
export class InvitationsService {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly realtime: Realtime,
  ) {}

  async create({ workspaceId, userId }: WorkspaceScope, fields: NewInvitation): Promise<IssuedInvitation> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      await lockWorkspace(tx);
      return this.add(tx, userId, userId, fields);
    });
  }

  /** Operators see no evidence, so they cannot invite anyone into a workspace whose admins can. */
  async createForOperator({ workspaceId, userId }: WorkspaceScope, email: string): Promise<IssuedInvitation> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      await lockWorkspace(tx);
      if (await countAdmins(tx))
        throw new Refusal(409, 'This workspace has an admin, who invites its people.');
      return this.add(tx, userId, null, { email, role: 'admin', days: 7 });
    });
  }

  async list({ workspaceId }: WorkspaceScope, query: PageQuery): Promise<Page<Invitation>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const { items, nextCursor } = toPage(
        await pageOfInvitations(tx, query),
        query,
        (row) => row.id,
        (row) => row,
      );
      const isOpen = new Map<string | null, boolean>();
      for (const row of items)
        if (!isOpen.has(row.inviterId)) isOpen.set(row.inviterId, await couldStillBeIssued(tx, row));
      return { items: items.filter(({ inviterId }) => isOpen.get(inviterId)).map(toInvitation), nextCursor };
    });
  }

  async withdraw(scope: WorkspaceScope, id: string): Promise<void> {
    const { workspaceId } = scope;
    await this.database.inWorkspace(workspaceId, async (tx) => {
      const details = { email: found(await takeInvitation(tx, id), 'invitation') };
      this.realtime.workspaceChanged(tx);
      this.audit.record(tx, {
        action: 'invitation.withdrawn',
        actorId: scope.userId,
        subjectId: id,
        details,
      });
    });
  }

  async preview(token: string): Promise<InvitationPreview> {
    return this.open(token, async (tx, { workspaceId, email, role }) => ({
      workspaceId,
      workspaceName: (await getWorkspace(tx)).name,
      email,
      role: role as WorkspaceRole,
      hasAccount: (await tx.within('', (outside) => findUserByEmail(outside, email))) !== null,
    }));
  }

  /** Returns the id of the person who joined. */
  async accept(token: string, invitee: Invitee): Promise<string> {
    return this.open(token, async (tx, { id, email, role }) => {
      if (!(await takeInvitation(tx, id))) throw spent();
      const userId = await tx.within('', (outside) => invitee(outside, email));
      // Someone who comes back starts in no case.
      if (!(await readStanding(tx, userId))) await removeFromCases(tx, userId);
      await admitMember(tx, userId, role);
      this.realtime.workspaceChanged(tx);
      this.audit.record(tx, {
        action: 'invitation.accepted',
        actorId: userId,
        subjectId: id,
        details: { email, role },
      });
      return userId;
    });
  }

  private async add(
    tx: Transaction,
    actorId: string,
    inviterId: string | null,
    { email, role, days }: NewInvitation,
  ): Promise<IssuedInvitation> {
    const { workspaceId } = tx;
    if (inviterId && (await countMembers(tx, email))) {
      throw new Refusal(409, `${email} is already in this workspace.`);
    }

    const { token, tokenHash } = createToken();
    const row = await insertInvitation(tx, {
      email,
      role,
      inviterId,
      tokenHash,
      expiresAt: daysFromNow(days),
    });
    const details = { email, role, byOperator: inviterId === null };
    this.audit.record(tx, { action: 'invitation.created', actorId, subjectId: row.id, details });
    this.realtime.workspaceChanged(tx);
    // The token names its workspace, so that it can be looked up under row-level security.
    return { ...toInvitation(row), path: `/invitation#${workspaceId}.${token}` };
  }

  private async open<Result>(
    token: string,
    work: (tx: Transaction, invitation: Rows.Invitation) => Promise<Result>,
  ): Promise<Result> {
    const [prefix, secret = ''] = token.split('.');
    const workspaceId = idSchema.safeParse(prefix).data;
    if (!workspaceId) throw spent();
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const invitation = await findInvitation(tx, hashToken(secret));
      if (!invitation || !(await couldStillBeIssued(tx, invitation))) throw spent();
      return work(tx, invitation);
    });
  }
}

/** Otherwise an admin could keep a way back in, for after their removal. */
async function couldStillBeIssued(tx: Transaction, { inviterId }: Rows.Invitation): Promise<boolean> {
  if (inviterId === null) return (await countAdmins(tx)) === 0;
  return (await checkAccess(tx, 'workspace:admin', { userId: inviterId })) === null;
}
