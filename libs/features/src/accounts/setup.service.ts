import { Injectable } from '@nestjs/common';
import type { NewAccount } from '@trails/contracts';
import { Database } from '@trails/database';
import { Config, createToken, hashToken, Refusal } from '../core';
import { hasUsers } from '../directory';
import { addUser, foundWorkspace } from './new-accounts';
import { hashPassword } from './passwords';
import { insertSetupToken, spendSetupToken } from './setup-token.store';
import { Throttle } from './throttle';

/** Accounts that nobody invited: the first, for which a printed token stands in, and open sign-ups. */
@Injectable()
export class SetupService {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly throttle: Throttle,
  ) {}

  async isNeeded(): Promise<boolean> {
    return !(await this.database.outside(hasUsers));
  }

  /** Returns null once an account exists. Each start prints its own token, and using one ends all. */
  async issueToken(): Promise<string | null> {
    if (!(await this.isNeeded())) return null;
    const { token, tokenHash } = createToken();
    await this.database.outside((tx) => insertSetupToken(tx, tokenHash));
    return token;
  }

  /** Returns the new person's id. */
  async complete({
    token,
    name,
    email,
    password,
    workspaceName,
  }: NewAccount & { token: string }): Promise<string> {
    return this.database.outside(async (tx) => {
      if (!(await spendSetupToken(tx, hashToken(token))) || (await hasUsers(tx))) {
        throw new Refusal(
          403,
          'This set-up link is wrong or has been used. Use the one that the server printed.',
        );
      }

      const passwordHash = await hashPassword(password);
      const userId = await addUser(tx, { name, email, passwordHash, operator: true });
      await foundWorkspace(tx, workspaceName, userId);
      return userId;
    });
  }

  /** Before the first account, a stranger who signed up would leave the server with no operator. */
  async isSignUpOpen(): Promise<boolean> {
    return this.config.settings.OPEN_SIGN_UP && !(await this.isNeeded());
  }

  /** A stranger gets a workspace of their own, never a place in another. Returns their id. */
  async signUp({ name, email, password, workspaceName }: NewAccount, address: string): Promise<string> {
    if (!(await this.isSignUpOpen()))
      throw new Refusal(403, 'Sign-up is closed. Ask an admin for an invitation.');
    await this.throttle.countSignUp(address);
    const passwordHash = await hashPassword(password);
    return this.database.outside(async (tx) => {
      const userId = await addUser(tx, { name, email, passwordHash });
      await foundWorkspace(tx, workspaceName, userId);
      return userId;
    });
  }
}
