import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type ApiClient, createClient, routes } from '@trails/contracts';
import type { RunningApi } from '../../../api/src/start-api';
import { CliError } from '../cli-error';
import { fetchWithCookies } from '../remote/cookies';
import { openDataDirectory } from './data-directory';
import { migrate, openPostgres } from './database';
import { readSettings } from './settings';
import { stopRequested } from './stop-signal';
import { WorkerProcess } from './worker-process';

const POLL_MS = 100;

type DemoWork = (api: ApiClient, params: { workspaceId: string; caseId: string }) => Promise<void>;

/** Starts the whole product on loopback in a temporary folder, loads the demo case, and deletes it all afterwards. */
export async function withDemoServer(work: DemoWork): Promise<void> {
  console.error('Starting a throw-away server with the fictional demo case...');
  const folder = mkdtempSync(join(tmpdir(), 'trails-demo-'));
  const stops: (() => unknown)[] = [() => rmSync(folder, { recursive: true, force: true })];
  const stopping = stopRequested();
  try {
    // No other setting is taken over, so that it can never reach a real database, queue or model.
    const { TRAILS_POSTGRES_BIN } = process.env;
    const settings = readSettings({ TRAILS_POSTGRES_BIN, TRAILS_DATA_DIR: folder, PORT: '0' });
    const dataDirectory = openDataDirectory(settings);
    // Both load while the database is being made.
    const worker = new WorkerProcess();
    stops.unshift(() => worker.stop());
    const loading = import('../../../api/src/start-api');
    const postgres = await openPostgres(settings, dataDirectory, { disposable: true });
    stops.splice(1, 0, () => postgres.stop());
    const config = { settings, dataDirectory, ...(await migrate(settings, postgres.ownerUrl)) };
    const server = await (await loading).startApi(config, worker.port);
    stops.unshift(() => server.close());
    await worker.start(config);
    await Promise.race([
      onDemoCase(server, work),
      stopping.then(() => Promise.reject(new CliError('Stopped.'))),
    ]);
  } finally {
    for (const stop of stops) await stop();
  }
}

async function onDemoCase({ url, setupUrl }: RunningApi, work: DemoWork): Promise<void> {
  const api = createClient({ baseUrl: url, fetch: fetchWithCookies() });
  const token = new URL(setupUrl ?? url).hash.slice(1);
  const body = {
    token,
    name: 'Demo',
    email: 'demo@example.com',
    password: randomUUID(),
    workspaceName: 'Demo',
  };
  const [{ id: workspaceId }] = (await api(routes.completeSetup, { body })).workspaces;
  const params = { workspaceId, caseId: (await api(routes.createDemoCase, { params: { workspaceId } })).id };
  while ((await api(routes.getCase, { params })).documentCounts.pending > 0) await setTimeout(POLL_MS);
  await work(api, params);
}
