import { Injectable } from '@nestjs/common';
import type { Account, Page, PageQuery, WorkspaceMember, WorkspaceRole } from '@trails/contracts';
import { Database } from '@trails/database';
import { toPage, uuidCursor } from '../platform/paging';
import type { WorkspaceScope } from '../platform/scope';
import { passwordMatches } from './passwords';

@Injectable()
export class AccountsService {
  constructor(private readonly database: Database) {}

  /** Returns the person's id where the password is theirs. */
  async verifyPassword(email: string, password: string): Promise<string | null> {
    const user = await this.database.global.user.findUnique({ where: { email } });
    return (await passwordMatches(user?.passwordHash, password)) && user ? user.id : null;
  }

  async describe(userId: string): Promise<Account> {
    const { id, name, email, operator, memberships } = await this.database.asPerson(userId, (db) =>
      db.user.findUniqueOrThrow({
        where: { id: userId },
        include: {
          memberships: {
            where: { removedAt: null },
            include: { workspace: true },
            orderBy: { workspaceId: 'asc' },
          },
        },
      }),
    );
    const workspaces = memberships.map(({ workspace, role, revokedReason }) => ({
      id: workspace.id,
      name: workspace.name,
      role: role as WorkspaceRole,
      revokedReason,
    }));
    return { id, name, email, operator, workspaces };
  }

  async listMembers({ workspaceId }: WorkspaceScope, query: PageQuery): Promise<Page<WorkspaceMember>> {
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
}
