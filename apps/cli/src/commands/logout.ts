import type { Command } from 'commander';
import { forgetCredentials, readStoredCredentials } from '../remote/credentials';
import { revokeToken } from '../remote/revoke-token';

export function define(command: Command): void {
  command.action(logout);
}

async function logout(): Promise<void> {
  const stored = readStoredCredentials();
  if (!stored) return console.log('You were not signed in.');
  forgetCredentials();
  await revokeToken(stored);
  console.log('Signed out. The API token is revoked.');
}
