import { Controller } from '@nestjs/common';
import { AccountsService, PasswordsService, SetupService } from '@trails/features/accounts';
import { ModelSettingsService } from '@trails/features/models';
import { Authenticator } from '../auth/authenticator';
import { addressOf } from '../auth/client-address';
import { SessionCookie } from '../auth/session-cookie';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class AccountsController {
  constructor(
    private readonly accounts: AccountsService,
    private readonly passwords: PasswordsService,
    private readonly setup: SetupService,
    private readonly models: ModelSettingsService,
    private readonly cookie: SessionCookie,
    private readonly authenticator: Authenticator,
  ) {}

  @Route('getSetup')
  async getSetup(): Reply<'getSetup'> {
    return { needed: await this.setup.isNeeded(), modelBytes: this.models.downloadBytes };
  }

  @Route('completeSetup')
  async completeSetup(@Checked() { body, response }: Call<'completeSetup'>): Reply<'completeSetup'> {
    const account = await this.cookie.signIn(response, await this.setup.complete(body), 'set-up');
    const scope = { workspaceId: account.workspaces[0].id, userId: account.id };
    if (body.onDevice) await this.models.change(scope, { local: true, defaultTier: 'local' });
    return account;
  }

  @Route('signUp')
  async signUp(@Checked() { body, request, response }: Call<'signUp'>): Reply<'signUp'> {
    return this.cookie.signIn(response, await this.setup.signUp(body, addressOf(request)), 'sign-up');
  }

  @Route('getAccount')
  async getAccount(@Checked() { actor }: Call<'getAccount'>): Reply<'getAccount'> {
    return this.accounts.describe(actor.userId, actor.token?.workspaceId);
  }

  @Route('updateAccount')
  async updateAccount(@Checked() { actor, body }: Call<'updateAccount'>): Reply<'updateAccount'> {
    await this.accounts.rename(actor.userId, body.name);
  }

  @Route('changePassword')
  async changePassword(@Checked() { actor, body, request }: Call<'changePassword'>): Reply<'changePassword'> {
    await this.passwords.change(actor, addressOf(request), body);
  }

  @Route('previewPasswordReset')
  async previewPasswordReset(
    @Checked() { body }: Call<'previewPasswordReset'>,
  ): Reply<'previewPasswordReset'> {
    return this.passwords.previewReset(body.token);
  }

  @Route('resetPassword')
  async resetPassword(@Checked() { body, response }: Call<'resetPassword'>): Reply<'resetPassword'> {
    const signedIn = await this.authenticator.identify(response.req);
    const userId = await this.passwords.reset(body.token, body.password, signedIn?.userId);
    return this.cookie.signIn(response, userId, 'reset');
  }
}
