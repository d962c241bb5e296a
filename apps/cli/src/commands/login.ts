import { hostname } from 'node:os';
import { text } from 'node:stream/consumers';
import { type Account, routes, type TokenScope, tokenScopeSchema } from '@trails/contracts';
import { type Command, Option } from 'commander';
import { read } from 'read';
import { CliError, reasonOf, UsageError } from '../cli-error';
import { wholeNumber } from '../options';
import { printable } from '../output/text';
import { clientFor, connect, originOf } from '../remote/connection';
import { fetchWithCookies } from '../remote/cookies';
import {
  type Credentials,
  credentialsPath,
  readStoredCredentials,
  storeCredentials,
} from '../remote/credentials';
import { revokeToken } from '../remote/revoke-token';

interface LoginOptions {
  email?: string;
  withToken?: boolean;
  workspace?: string;
  scope: TokenScope;
  days: number;
}

export function define(command: Command): void {
  command
    .argument('<url>', "the server's address")
    .option(
      '--email <address>',
      'your e-mail address; the password is asked for, or read from standard input',
    )
    .addOption(
      new Option('--with-token', 'use an API token from the web app, as with single sign-on').conflicts(
        'email',
      ),
    )
    .option('--workspace <name>', 'a name or id, where you are in several')
    .addOption(
      new Option('--scope <name>', 'what the new token may do')
        .choices(tokenScopeSchema.options)
        .default('write'),
    )
    .option('--days <number>', 'how long the new token lasts', wholeNumber(1, 366), 30)
    .action(login);
}

async function login(address: string, options: LoginOptions): Promise<void> {
  const url = originOf(address);
  if (/^http:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])(:|$))/.test(url)) {
    console.error(`${url} has no TLS, so others on the network can read what you send.`);
  }
  const token = options.withToken
    ? (await askSecret('API token:')).trim()
    : await tradePassword(url, options);
  const { account } = await connect({ url, token });
  const earlier = earlierCredentials();
  storeCredentials({ url, token });
  console.log(printable(`Signed in to ${account.workspaces[0].name} as ${account.name}.`));
  console.error(`The API token is kept in ${credentialsPath()}.`);
  if (!earlier || earlier.token === token) return;
  await revokeToken(earlier).then(
    () => console.error('The token of the earlier sign-in is revoked.'),
    (error: unknown) => console.error(`warning: ${reasonOf(error)}`),
  );
}

/** Signing in is how a damaged file is mended, so that must not stop it. */
function earlierCredentials(): Credentials | undefined {
  try {
    return readStoredCredentials();
  } catch {
    console.error(
      'warning: The earlier token cannot be read, so it is not revoked. Revoke it in the web app.',
    );
    return undefined;
  }
}

async function ask(prompt: string, silent = false): Promise<string> {
  return read({ prompt, silent, output: process.stderr }).catch(() => {
    throw new CliError('Cancelled.');
  });
}

async function askSecret(prompt: string): Promise<string> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).replace(/\r?\n$/, '');
  const secret = await ask(prompt, true);
  process.stderr.write('\n');
  return secret;
}

/** The password is used for one short session, which makes a token and ends. Only the token is kept. */
async function tradePassword(url: string, { email, workspace, scope, days }: LoginOptions): Promise<string> {
  if (!email && !process.stdin.isTTY) throw new UsageError('Give --email or --with-token.');
  const body = { email: email ?? (await ask('E-mail:')), password: await askSecret('Password:') };
  const api = clientFor(url, {}, fetchWithCookies());
  const account = await api(routes.signIn, { body });
  try {
    const params = { workspaceId: chooseWorkspace(account, workspace) };
    const name = `Command line on ${hostname()}`;
    return (await api(routes.createApiToken, { params, body: { name, scope, days } })).token;
  } finally {
    await api(routes.signOut, {});
  }
}

function chooseWorkspace({ workspaces }: Account, wanted?: string): string {
  if (workspaces.length === 0) throw new CliError('You are in no workspace. Ask an admin for an invitation.');
  const matches = workspaces.filter(
    ({ id, name }) => !wanted || [id, name.toLowerCase()].includes(wanted.toLowerCase()),
  );
  if (matches.length === 1) return matches[0].id;
  const choices = workspaces.map(({ id, name }) => `\n  ${id}  ${name}`).join('');
  throw new UsageError(printable(`Choose one of your workspaces with --workspace:${choices}`));
}
