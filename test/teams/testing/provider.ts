import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { probePort } from '../../../apps/cli/src/serve/free-port';

/** A real OpenID provider on loopback, and the settings for a server that uses it. It has no login form: `signInAs` says who is there. */
export async function startProvider() {
  const http = createServer().listen(0, '127.0.0.1');
  await once(http, 'listening');
  const issuer = `http://127.0.0.1:${(http.address() as any).port}`;
  const PORT = await probePort('127.0.0.1', 0);
  let present;

  const provider = new Provider(issuer, {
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
    findAccount: (_, accountId) => ({ accountId, claims: () => present }),
  });

  const handle = provider.callback();
  http.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return handle(request, response);
    if (!present) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: present.sub, clientId: 'trails' });
    grant.addOIDCScope('openid email profile');
    const result = { login: { accountId: present.sub }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  });

  return {
    settings: {
      PORT,
      OIDC_ISSUER: issuer,
      OIDC_CLIENT_ID: 'trails',
      OIDC_CLIENT_SECRET: 'client secret',
      OIDC_NAME: 'Harbour ID',
    },
    signInAs: (claims) => (present = claims),
    close() {
      http.close();
      http.closeAllConnections();
    },
  };
}
