import { generateKeyPairSync } from 'node:crypto';
import Provider, { type AccountClaims } from 'oidc-provider';
import { probePort } from '../../apps/cli/src/serve/free-port';
import { serveOnLoopback, type StandIn } from './loopback';

export interface StandInProvider extends StandIn {
  /** For a server that uses it. */
  settings: Record<string, string | number>;
  /** It has no login form, so this says who is there. */
  signInAs(claims?: AccountClaims): void;
  /** The claims that its ID tokens carry. Userinfo gives all. */
  tokenClaims: string[];
}

/** A real OpenID provider. */
export async function startProvider(): Promise<StandInProvider> {
  const tokenClaims: string[] = [];
  let present: AccountClaims | undefined;
  const served = await serveOnLoopback(async (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return provider.callback()(request, response);
    if (!present) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: present.sub, clientId: 'trails' });
    grant.addOIDCScope('openid email profile');
    const result = { login: { accountId: present.sub }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  });
  const issuer = served.url;
  const PORT = await probePort('127.0.0.1', 0);
  const provider: Provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'trails',
        client_secret: 'client secret',
        redirect_uris: [`http://127.0.0.1:${PORT}/api/sso/callback`],
      },
    ],
    jwks: {
      keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })],
    },
    cookies: { keys: ['cookie key'] },
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    conformIdTokenClaims: false,
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: (use) => {
        const isGiven = ([name]: [string, unknown]): boolean =>
          use === 'userinfo' || tokenClaims.includes(name);
        return { ...Object.fromEntries(Object.entries(present ?? {}).filter(isGiven)), sub };
      },
    }),
  });

  return {
    tokenClaims,
    ...served,
    settings: {
      PORT,
      OIDC_ISSUER: issuer,
      OIDC_CLIENT_ID: 'trails',
      OIDC_CLIENT_SECRET: 'client secret',
      OIDC_NAME: 'Harbour ID',
    },
    signInAs: (claims) => void (present = claims),
  };
}

/** A browser's part: follows the provider's redirects, and returns the callback's URL without visiting it. */
export async function visitProvider(browse: typeof fetch, start: string): Promise<string> {
  let url = new URL(start);
  while (url.origin === new URL(start).origin)
    url = new URL((await browse(url, { redirect: 'manual' })).headers.get('location') as string, url);
  return url.href;
}
