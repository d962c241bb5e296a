import { Controller } from '@nestjs/common';
import { AccountsService } from '@trails/features/accounts/accounts.service';
import { SessionsService } from '@trails/features/accounts/sessions.service';
import { SetupService } from '@trails/features/accounts/setup.service';
import { Refusal } from '@trails/features/platform/refusal';
import { Authenticator } from '../auth/authenticator';
import { SESSION_COOKIE, setSessionCookie } from '../auth/session-cookie';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class AccountsController {
  constructor(
    private readonly accounts: AccountsService,
    private readonly sessions: SessionsService,
    private readonly setup: SetupService,
    private readonly authenticator: Authenticator,
  ) {}

  @Route('getSetup')
  async getSetup(): Reply<'getSetup'> {
    return { needed: await this.setup.isNeeded() };
  }

  @Route('completeSetup')
  async completeSetup(@Checked() { body, response }: Call<'completeSetup'>): Reply<'completeSetup'> {
    const userId = await this.setup.complete(body);
    setSessionCookie(response, await this.sessions.open(userId));
    return this.accounts.describe(userId);
  }

  @Route('signIn')
  async signIn(@Checked() { body, response }: Call<'signIn'>): Reply<'signIn'> {
    const user = await this.authenticator.checkPassword(body);
    if (!user) throw new Refusal(401, 'The e-mail address or the password is wrong.');
    setSessionCookie(response, await this.sessions.open(user.userId));
    return this.accounts.describe(user.userId);
  }

  @Route('signOut')
  async signOut(@Checked() { actor, response }: Call<'signOut'>): Reply<'signOut'> {
    await this.sessions.close(actor.sessionId);
    response.clearCookie(SESSION_COOKIE);
  }

  @Route('getAccount')
  async getAccount(@Checked() { actor }: Call<'getAccount'>): Reply<'getAccount'> {
    return this.accounts.describe(actor.userId);
  }

  @Route('listWorkspaceMembers')
  async listWorkspaceMembers(
    @Checked() { scope, query }: Call<'listWorkspaceMembers'>,
  ): Reply<'listWorkspaceMembers'> {
    return this.accounts.listMembers(scope, query);
  }
}
