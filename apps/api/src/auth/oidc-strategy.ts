import type { Settings } from '@trails/contracts';
import type { Claims } from '@trails/features/accounts';
import { fetchOutside } from '@trails/models';
import * as client from 'openid-client';
import { type AuthenticateOptions, Strategy, type VerifyFunction } from 'openid-client/passport';
import type { Request } from 'express';

const TIMEOUT_SECONDS = 10;

/** What the strategy needs of a request. `session` holds its secrets between the two legs. */
export interface OidcRequest {
  method: 'GET';
  /** The callback's whole URL: bare to begin, and with the provider's answer to finish. */
  url: string;
  session: object;
}

class OidcStrategy extends Strategy {
  override currentUrl(request: Request): URL {
    return new URL(request.url);
  }

  /** PKCE is always sent. State and nonce are too, for providers that ignore it. */
  override authorizationRequestParams(request: Request, options: AuthenticateOptions): URLSearchParams {
    const params = new URLSearchParams(super.authorizationRequestParams(request, options));
    params.set('redirect_uri', request.url);
    params.set('state', client.randomState());
    params.set('nonce', client.randomNonce());
    return params;
  }
}

async function readClaims(
  config: client.Configuration,
  tokens: Parameters<VerifyFunction>[0],
): Promise<Claims | false> {
  const signed = tokens.claims();
  if (!signed) return false;
  // Okta puts the address in the token, and says only at userinfo whether it is verified.
  const isComplete = signed.email && signed.email_verified !== undefined;
  const needsProfile = !isComplete && config.serverMetadata().userinfo_endpoint;
  // A failure there must not lock out those whom the token alone identifies.
  const profile = needsProfile
    ? await client.fetchUserInfo(config, tokens.access_token, signed.sub).catch((error: unknown) => {
        if (!signed.email) throw error;
        return signed;
      })
    : signed;
  // An address and the word that it is verified come from the same place.
  const { email, email_verified: verified } = profile.email ? profile : signed;
  const name = profile.name ?? signed.name;
  return { issuer: signed.iss, subject: signed.sub, name, email, emailVerified: verified === true };
}

export async function discoverStrategy(
  issuer: string,
  { OIDC_CLIENT_ID = '', OIDC_CLIENT_SECRET }: Settings,
): Promise<Strategy> {
  // The settings allow plain HTTP on loopback only.
  const execute = issuer.startsWith('http:') ? [client.allowInsecureRequests] : [];
  const config = await client.discovery(new URL(issuer), OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, undefined, {
    execute,
    [client.customFetch]: (url, init) => fetchOutside(url, init as RequestInit),
    timeout: TIMEOUT_SECONDS,
  });
  return new OidcStrategy({ config, sessionKey: 'oidc', scope: 'openid email profile' }, (tokens, done) => {
    readClaims(config, tokens).then((claims) => void done(null, claims), done);
  });
}
