import { routes } from '@trails/contracts';
import type { Command } from 'commander';
import { clientFor, RemoteError } from '../remote/connection';
import { forgetCredentials, readStoredCredentials } from '../remote/credentials';

export function define(command: Command): void {
  command.action(logout);
}

async function logout(): Promise<void> {
  const stored = readStoredCredentials();
  if (!stored) return console.log('You were not signed in.');
  forgetCredentials();
  try {
    await clientFor(stored.url, { authorization: `Bearer ${stored.token}` })(routes.signOut, {});
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error;
    if (error.status !== 401) {
      throw new RemoteError(
        `The token is forgotten here, but not revoked. Revoke it in the web app. ${error.message}`,
      );
    }
  }
  console.log('Signed out. The API token is revoked.');
}
