import { Injectable } from '@nestjs/common';
import { routes, routeUrl } from '@trails/contracts';
import { type Claims, IdentitiesService, SingleSignOnRefusal } from '@trails/features/accounts';
import { Config, Log, Refusal } from '@trails/features/core';
import type { Request, Response } from 'express';
import { Passport } from 'passport';
import { z } from 'zod';
import { Authenticator } from './authenticator';
import type { OidcRequest } from './oidc-strategy';
import { runStrategy } from './run-strategy';
import { readCookie, SessionCookie } from './session-cookie';
import { Site } from './site';

const FLOW_COOKIE = 'trails_sso';
const FLOW_MS = 15 * 60_000;
const CALLBACK_PATH = routeUrl(routes.finishSingleSignOn, {});

/** What the browser holds while it is away at the provider, so that any API process can take it back. */
const flowSchema = routes.startSingleSignOn.body.extend({
  /** The session to connect the identity to. Nobody else knows its id, so nobody else can plant this. */
  connectTo: z.string().optional(),
  session: z.looseObject({}),
});
type Flow = z.infer<typeof flowSchema>;

/** OpenID Connect's authorization code flow. Its client loads, and asks the provider, at first use. */
@Injectable()
export class SingleSignOn {
  private readonly passport = new Passport();
  private discovery?: Promise<void>;

  constructor(
    private readonly config: Config,
    private readonly identities: IdentitiesService,
    private readonly authenticator: Authenticator,
    private readonly cookie: SessionCookie,
    private readonly site: Site,
    private readonly log: Log,
  ) {}

  /** Returns the provider's URL. */
  async start(response: Response, intent: Omit<Flow, 'session'>): Promise<{ url: string }> {
    await this.discover();
    const outward: OidcRequest = {
      method: 'GET',
      url: this.site.urlOf(response.req, CALLBACK_PATH),
      session: {},
    };
    let url = '';
    await runStrategy(this.passport, 'oidc', outward, (location) => (url = location));
    const options = { ...this.site.cookieOptions(response.req), path: CALLBACK_PATH, maxAge: FLOW_MS };
    response.cookie(FLOW_COOKIE, JSON.stringify({ ...intent, session: outward.session }), options);
    return { url };
  }

  /** Returns the page to go on to. A person is reading, so a failure is a page too. */
  async finish(request: Request, response: Response): Promise<string> {
    response.clearCookie(FLOW_COOKIE, { path: CALLBACK_PATH });
    const stored = readCookie(request, FLOW_COOKIE);
    if (!stored) return '/sign-in?problem=failed';
    let flow: Flow | undefined;
    try {
      flow = flowSchema.parse(JSON.parse(stored));
      await this.admit(request, response, flow, await this.readClaims(request, flow));
      return flow.next ?? '/';
    } catch (error) {
      if (!(error instanceof SingleSignOnRefusal)) this.log.error('Single sign-on failed', error);
      const problem = error instanceof SingleSignOnRefusal ? error.problem : 'failed';
      if (flow?.invitation) return `/invitation?problem=${problem}#${flow.invitation}`;
      return `${flow?.connectTo ? '/account' : '/sign-in'}?problem=${problem}`;
    }
  }

  private async readClaims(request: Request, { session }: Flow): Promise<Claims> {
    await this.discover();
    const inward: OidcRequest = {
      method: 'GET',
      url: this.site.urlOf(request, request.originalUrl),
      session,
    };
    const claims = await runStrategy<Claims>(this.passport, 'oidc', inward);
    if (!claims) throw new SingleSignOnRefusal('failed');
    return claims;
  }

  private async admit(request: Request, response: Response, flow: Flow, claims: Claims): Promise<void> {
    if (!flow.connectTo) {
      await this.cookie.signIn(response, await this.identities.resolve(claims, flow.invitation), 'oidc');
      return;
    }
    const actor = await this.authenticator.identify(request);
    if (actor?.sessionId !== flow.connectTo) throw new SingleSignOnRefusal('failed');
    await this.identities.connect(claims, actor.userId);
  }

  private async discover(): Promise<void> {
    const { settings } = this.config;
    const issuer = settings.OIDC_ISSUER;
    if (!issuer) throw new Refusal(404, 'This server has no single sign-on.');
    this.discovery ??= import('./oidc-strategy')
      .then(
        async ({ discoverStrategy }) =>
          void this.passport.use('oidc', await discoverStrategy(issuer, settings)),
      )
      .catch((error: unknown) => {
        this.discovery = undefined;
        this.log.error('The provider that OIDC_ISSUER names was not discovered', error);
        throw new Refusal(
          502,
          "The sign-on provider does not answer as it should. Tell the server's operator.",
        );
      });
    return this.discovery;
  }
}
