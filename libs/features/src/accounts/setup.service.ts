import { Injectable } from '@nestjs/common';
import { Database, enterWorkspace } from '@trails/database';
import { Refusal } from '../platform/refusal';
import { createToken, hashToken } from '../platform/secret-token';
import { hashPassword } from './passwords';

interface FirstAccount {
  token: string;
  name: string;
  email: string;
  password: string;
  workspaceName: string;
}

/** Creates a server's first account. There is no default password: a printed token stands in for one. */
@Injectable()
export class SetupService {
  constructor(private readonly database: Database) {}

  async isNeeded(): Promise<boolean> {
    return (await this.database.global.user.findFirst({ select: { id: true } })) === null;
  }

  /** Returns null once an account exists. Each start prints its own token, and using one ends all. */
  async issueToken(): Promise<string | null> {
    if (!(await this.isNeeded())) return null;
    const { token, tokenHash } = createToken();
    await this.database.global.setupToken.create({ data: { tokenHash } });
    return token;
  }

  /** Returns the new person's id. */
  async complete({ token, name, email, password, workspaceName }: FirstAccount): Promise<string> {
    return this.database.global.$transaction(async (db) => {
      await db.$executeRaw`LOCK TABLE setup_tokens IN EXCLUSIVE MODE`;
      const issued = await db.setupToken.findUnique({ where: { tokenHash: hashToken(token) } });
      if (!issued || (await db.user.count()) > 0) {
        throw new Refusal(
          403,
          'This set-up link is wrong or has been used. Use the one that the server printed.',
        );
      }
      await db.setupToken.deleteMany();
      const passwordHash = await hashPassword(password);
      const user = await db.user.create({ data: { name, email, passwordHash, operator: true } });
      const workspace = await db.workspace.create({ data: { name: workspaceName } });
      await enterWorkspace(db, workspace.id);
      await db.membership.create({ data: { workspaceId: workspace.id, userId: user.id, role: 'admin' } });
      return user.id;
    });
  }
}
