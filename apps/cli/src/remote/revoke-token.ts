import { routes } from '@trails/contracts';
import { clientFor, RemoteError } from './connection';
import type { Credentials } from './credentials';

/** A token that the server no longer accepts counts as revoked. */
export async function revokeToken({ url, token }: Credentials): Promise<void> {
  try {
    await clientFor(url, { authorization: `Bearer ${token}` })(routes.signOut, {});
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error;
    if (error.status === 401) return;
    throw new RemoteError(
      `The token for ${url} is forgotten here, but not revoked. Revoke it in the web app. ${error.message}`,
    );
  }
}
