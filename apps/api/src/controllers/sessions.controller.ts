import { Controller } from '@nestjs/common';
import { SessionsService, SetupService, Throttle } from '@trails/features/accounts';
import { Config, Refusal } from '@trails/features/core';
import { Authenticator } from '../auth/authenticator';
import { addressOf } from '../auth/client-address';
import { SessionCookie } from '../auth/session-cookie';
import { SingleSignOn } from '../auth/single-sign-on';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class SessionsController {
  constructor(
    private readonly config: Config,
    private readonly setup: SetupService,
    private readonly sessions: SessionsService,
    private readonly throttle: Throttle,
    private readonly authenticator: Authenticator,
    private readonly singleSignOn: SingleSignOn,
    private readonly cookie: SessionCookie,
  ) {}

  @Route('getSignInOptions')
  async getSignInOptions(): Reply<'getSignInOptions'> {
    const { OIDC_ISSUER, OIDC_NAME } = this.config.settings;
    return { openSignUp: await this.setup.isSignUpOpen(), singleSignOn: OIDC_ISSUER ? OIDC_NAME : null };
  }

  @Route('signIn')
  async signIn(@Checked() { body, request, response }: Call<'signIn'>): Reply<'signIn'> {
    const user = await this.throttle.guessPassword(body.email, addressOf(request), () =>
      this.authenticator.checkPassword(body),
    );
    if (!user) throw new Refusal(401, 'The e-mail address or the password is wrong.');
    return this.cookie.signIn(response, user.userId, 'password');
  }

  @Route('signOut')
  async signOut(@Checked() { actor, response }: Call<'signOut'>): Reply<'signOut'> {
    await this.sessions.close(actor);
    if (!actor.token) this.cookie.clear(response);
  }

  @Route('startSingleSignOn')
  async startSingleSignOn(
    @Checked() { body, response }: Call<'startSingleSignOn'>,
  ): Reply<'startSingleSignOn'> {
    return this.singleSignOn.start(response, body);
  }

  @Route('connectSingleSignOn')
  async connectSingleSignOn(
    @Checked() { actor, response }: Call<'connectSingleSignOn'>,
  ): Reply<'connectSingleSignOn'> {
    return this.singleSignOn.start(response, { connectTo: actor.sessionId, next: '/account' });
  }

  @Route('finishSingleSignOn')
  async finishSingleSignOn(
    @Checked() { request, response }: Call<'finishSingleSignOn'>,
  ): Reply<'finishSingleSignOn'> {
    response.location(await this.singleSignOn.finish(request, response));
  }
}
