import { Injectable } from '@nestjs/common';
import { Database, type Rows } from '@trails/database';
import type { Actor } from '../access';
import { AuditLog } from '../audit';
import { found, hashToken, Refusal, type WorkspaceScope } from '../core';
import { readStanding, setPasswordHash } from '../directory';
import { Realtime, rooms } from '../live';
import { AccountsService } from './accounts.service';
import { deleteApiTokens } from './api-token.store';
import { deleteIdentitiesOf } from './identity.store';
import { hashPassword } from './passwords';
import { deleteResetLink, findResetLink, issueResetLink, type ResetLink } from './reset-link.store';
import { deleteSessionsOf } from './session.store';
import { Throttle } from './throttle';

const spent = (): Refusal => new Refusal(404, 'This link has been used or has expired. Ask for a new one.');

@Injectable()
export class PasswordsService {
  constructor(
    private readonly database: Database,
    private readonly accounts: AccountsService,
    private readonly throttle: Throttle,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
  ) {}

  async change(
    { userId, sessionId }: Actor,
    address: string,
    change: { currentPassword: string; password: string },
  ): Promise<void> {
    const { email } = await this.accounts.describe(userId);
    const isOwner = await this.throttle.guessPassword(email, address, () =>
      this.accounts.verifyPassword(email, change.currentPassword),
    );
    if (!isOwner) throw new Refusal(403, 'The current password is wrong.');
    const passwordHash = await hashPassword(change.password);
    await this.audit.changeAccount(userId, { action: 'password.changed', actorId: userId }, async (tx) => {
      await deleteResetLink(tx, userId);
      await setPasswordHash(tx, userId, passwordHash);
      await deleteSessionsOf(tx, userId, sessionId);
    });
    this.realtime.disconnect(rooms.user(userId));
  }

  async issueReset({ workspaceId, userId: adminId }: WorkspaceScope, userId: string): Promise<ResetLink> {
    found(
      await this.database.inWorkspace(workspaceId, (tx) => readStanding(tx, userId)),
      'person in this workspace',
    );
    if (!(await this.mayTakeOver(adminId, userId))) {
      throw new Refusal(
        409,
        "This account opens more than you administer, so its password is not yours to reset. Ask the server's operator.",
      );
    }
    const record = { action: 'password.reset-issued', actorId: adminId, subjectId: userId };
    return this.audit.changeAccount(userId, record, (tx) => issueResetLink(tx, userId, adminId));
  }

  async previewReset(token: string): Promise<{ email: string }> {
    const { userId } = await this.openLink(hashToken(token));
    return { email: (await this.accounts.describe(userId)).email };
  }

  /**
   * A reset is how a stolen account is won back, so every other way into it ends. Returns its id.
   * `signedInId` is whoever the browser was signed in as, such as an admin who opens their own link.
   */
  async reset(token: string, password: string, signedInId?: string): Promise<string> {
    const tokenHash = hashToken(token);
    const { userId, issuerId } = await this.openLink(tokenHash);
    const { email } = await this.accounts.describe(userId);
    const passwordHash = await hashPassword(password);
    const linkFrom = issuerId ? (await this.accounts.describe(issuerId)).email : "the server's command line";
    const record = {
      action: 'password.reset',
      actorId: signedInId ?? userId,
      subjectId: userId,
      details: { linkFrom },
    };
    await this.audit.changeAccount(userId, record, async (tx) => {
      if (!(await deleteResetLink(tx, userId, tokenHash))) throw spent();
      await setPasswordHash(tx, userId, passwordHash);
      await deleteSessionsOf(tx, userId);
      await deleteApiTokens(tx, { userId });
      await deleteIdentitiesOf(tx, userId);
      await this.throttle.lift(tx, email);
    });
    this.realtime.disconnect(rooms.user(userId));
    return userId;
  }

  private async openLink(tokenHash: string): Promise<Rows.PasswordReset> {
    const link = await this.database.outside((tx) => findResetLink(tx, tokenHash));
    // Since the link was made, its issuer may have lost their role, or the person joined another workspace.
    if (!link || (link.issuerId && !(await this.mayTakeOver(link.issuerId, link.userId)))) throw spent();
    return link;
  }

  /** Whoever holds a reset link can become that person, so it must open nothing that its issuer does not run. */
  private async mayTakeOver(adminId: string, userId: string): Promise<boolean> {
    const [admin, person] = await Promise.all([
      this.accounts.describe(adminId),
      this.accounts.describe(userId),
    ]);
    const administered = admin.workspaces
      .filter(
        ({ role, revokedReason, suspended }) => role === 'admin' && revokedReason === null && !suspended,
      )
      .map(({ id }) => id);
    return (
      !person.operator &&
      person.workspaces.length > 0 &&
      person.workspaces.every(({ id }) => administered.includes(id))
    );
  }
}
