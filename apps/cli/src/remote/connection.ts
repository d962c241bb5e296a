import {
  type Account,
  type ApiClient,
  allPages,
  ApiError,
  type Case,
  createClient,
  idSchema,
  routes,
} from '@trails/contracts';
import { CliError, UsageError } from '../cli-error';
import { printable } from '../output/text';
import { type Credentials, readStoredCredentials } from './credentials';
import { fetchFromServer } from './through-proxy';

/** A server, as the signed-in person. Its refusals arrive as `RemoteError`. */
export interface Remote extends Credentials {
  api: ApiClient;
  account: Account;
  workspaceId: string;
}

export class RemoteError extends CliError {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export function originOf(address: string): string {
  if (URL.canParse(address) && /^https?:/i.test(address)) return new URL(address).origin;
  throw new UsageError(`"${address}" is not a server's URL. It starts with https:// or http://.`);
}

export function clientFor(
  url: string,
  headers: Record<string, string>,
  send: typeof fetch = fetchFromServer,
): ApiClient {
  const client = createClient({ baseUrl: url, headers, fetch: send, retries: 4 });
  return (route, request) =>
    client(route, request).catch((error: unknown) => {
      if (error instanceof ApiError) throw new RemoteError(printable(error.message), error.problem.status);
      if (error instanceof SyntaxError) throw new RemoteError(`${url} is not a Pheromone Trails server.`);
      const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
      throw new RemoteError(`${url} cannot be reached: ${cause?.code ?? cause?.message ?? message}`);
    });
}

/** The two variables go together: a stored token is never sent to a server that it did not come from. */
function findCredentials(): Credentials {
  const { TRAILS_URL: url, TRAILS_TOKEN: token } = process.env;
  if (url && token) return { url: originOf(url), token: token.trim() };
  if (url || token) throw new UsageError('Set both TRAILS_URL and TRAILS_TOKEN, or neither.');
  const stored = readStoredCredentials();
  if (!stored) throw new UsageError('Sign in with `trails login URL`, or set TRAILS_URL and TRAILS_TOKEN.');
  return stored;
}

export async function connect({ url, token }: Credentials = findCredentials()): Promise<Remote> {
  if (!/^[\w-]+$/.test(token)) throw new UsageError('That is not an API token. One starts with trails_.');
  const api = clientFor(url, { authorization: `Bearer ${token}` });
  const account = await api(routes.getAccount, {});
  const workspace = account.workspaces.at(0);
  if (!workspace) throw new CliError("You are no longer in this API token's workspace.");
  return { url, token, api, account, workspaceId: workspace.id };
}

export async function listCases({ api, workspaceId }: Remote): Promise<Case[]> {
  return allPages((query) => api(routes.listCases, { params: { workspaceId }, query }));
}

/** Takes a case's id, its address in a browser, or its title. Returns its route parameters. */
export async function findCase(
  remote: Remote,
  name: string,
): Promise<{ workspaceId: string; caseId: string }> {
  const { workspaceId } = remote;
  const caseId = idSchema.safeParse(/\/cases\/([\w-]+)/.exec(name)?.[1] ?? name).data;
  if (caseId) return { workspaceId, caseId };
  const fold = (title: string): string => title.trim().normalize('NFC').toLowerCase();
  const matches = (await listCases(remote)).filter(({ title, role }) => role && fold(title) === fold(name));
  if (matches.length === 1) return { workspaceId, caseId: matches[0].id };
  const problem = matches.length === 0 ? 'You are in no case' : `You are in ${matches.length} cases`;
  throw new UsageError(`${problem} called "${name}". \`trails cases\` lists their ids.`);
}
