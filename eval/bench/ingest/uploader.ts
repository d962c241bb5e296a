import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { type ApiClient, createClient, routes, toBatches } from '@trails/contracts';
import { fetchWithCookies } from '../../../apps/cli/src/remote/cookies';
import { filesIn } from './copies';

export const COMMAND = join(__dirname, '../../../apps/cli/src/main.js');
/** Asking more often would take processor time from the work that is being timed. */
const POLL_MS = 100;
/** Lets the Warden finish checking the first run. */
const SETTLE_MS = 2000;

/** In milliseconds from the start of each step. */
export interface UploadTimes {
  /** A folder into a new case, until a question on it has its corridor. */
  folderMs: number;
  /** One more short document, until it is stored; and until a run on the grown case has finished. */
  oneMoreMs: number;
  oneMoreRunMs: number;
}

export type Uploader = (folder: string, question: string) => Promise<UploadTimes>;

/** Runs `trails serve` on a free port and an empty data folder, for the length of `work`. */
export async function withServer<Result>(
  dataDirectory: string,
  work: (upload: Uploader) => Promise<Result>,
): Promise<Result> {
  const server = spawn(process.execPath, [COMMAND, 'serve'], {
    env: { PATH: process.env.PATH, PORT: '0', TRAILS_DATA_DIR: dataDirectory },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(server, 'close');
  try {
    for await (const line of createInterface(server.stdout)) {
      if (line.includes('/setup#')) return await work(await signUp(new URL(line.trim())));
    }
    throw new Error('The server did not start.');
  } finally {
    server.kill('SIGTERM');
    await closed;
  }
}

async function signUp({ origin: baseUrl, hash }: URL): Promise<Uploader> {
  const api = createClient({ baseUrl, fetch: fetchWithCookies() });
  const account = {
    name: 'Benchmark',
    email: 'bench@example.com',
    password: randomUUID(),
    workspaceName: 'Benchmark',
  };
  const { workspaces } = await api(routes.completeSetup, { body: { ...account, token: hash.slice(1) } });
  return (folder, question) => uploadAndAsk(api, workspaces[0].id, folder, question);
}

async function until(isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone())) await setTimeout(POLL_MS);
}

async function uploadAndAsk(
  api: ApiClient,
  workspaceId: string,
  folder: string,
  question: string,
): Promise<UploadTimes> {
  const { id: caseId } = await api(routes.createCase, {
    params: { workspaceId },
    body: { title: 'Benchmark' },
  });
  const params = { workspaceId, caseId };
  const ask = async (): Promise<void> => {
    const { id: runId } = await api(routes.startRun, { params, body: { question } });
    await until(async () => {
      const { status, failure } = await api(routes.getRun, { params: { ...params, runId } });
      if (failure) throw new Error(failure);
      return status === 'finished';
    });
  };
  const all = filesIn(folder).map(({ name, bytes }) => ({ name, content: new Blob([bytes]) }));
  const startedMs = performance.now();
  for (const files of toBatches(all)) await api(routes.uploadDocuments, { params, files });
  await ask();
  const folderMs = performance.now() - startedMs;

  await setTimeout(SETTLE_MS);
  const addedMs = performance.now();
  const files = [{ name: 'one more.txt', content: new Blob(['A witness came forward a week later.']) }];
  const [{ id: documentId }] = (await api(routes.uploadDocuments, { params, files })).documents;
  await until(
    async () => (await api(routes.getDocument, { params: { ...params, documentId } })).status === 'ready',
  );
  const oneMoreMs = performance.now() - addedMs;
  await ask();
  return { folderMs, oneMoreMs, oneMoreRunMs: performance.now() - addedMs };
}
