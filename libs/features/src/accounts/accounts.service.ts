import { Injectable } from '@nestjs/common';
import type { Account, WorkspaceRole } from '@trails/contracts';
import { Database } from '@trails/database';
import { AuditLog } from '../audit';
import { Log } from '../core';
import { findUserByEmail, getUser, listBelongings, renameUser } from '../directory';
import { hasIdentity } from './identity.store';
import { passwordMatches } from './passwords';

@Injectable()
export class AccountsService {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly log: Log,
  ) {}

  /** Returns the person's id where the password is theirs. */
  async verifyPassword(email: string, password: string): Promise<string | null> {
    const user = await this.database.outside((tx) => findUserByEmail(tx, email));
    if ((await passwordMatches(user?.passwordHash, password)) && user) return user.id;
    // Not awaited, or the delay would tell which addresses have an account.
    if (user) {
      this.audit
        .recordForPerson(user.id, { action: 'session.refused', actorId: null, subjectId: user.id })
        .catch((error: unknown) => this.log.error('A refused sign-in was not logged', error));
    }
    return null;
  }

  /** `onlyWorkspaceId` hides the person's other workspaces, as from an API token. */
  async describe(userId: string, onlyWorkspaceId?: string): Promise<Account> {
    return this.database.outside(async (tx) => {
      const { id, name, email, operator, passwordHash } = await getUser(tx, userId);
      const memberships = await listBelongings(tx, userId, onlyWorkspaceId);
      const workspaces = memberships.map(({ workspace, role, revokedReason }) => ({
        id: workspace.id,
        name: workspace.name,
        role: role as WorkspaceRole,
        revokedReason,
        suspended: workspace.suspended,
      }));
      const hasSingleSignOn = await hasIdentity(tx, userId);
      return { id, name, email, operator, hasPassword: passwordHash !== null, hasSingleSignOn, workspaces };
    });
  }

  async rename(userId: string, name: string): Promise<void> {
    await this.audit.changeAccount(
      userId,
      (from: string) => ({ action: 'account.renamed', actorId: userId, details: { from, to: name } }),
      (tx) => renameUser(tx, userId, name),
    );
  }
}
