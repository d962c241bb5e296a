import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { routes, settingsSchema } from '@trails/contracts';
import { hashPassword } from '@trails/features/accounts/passwords';
import { createToken } from '@trails/features/core';
import { startApi } from '../../apps/api/src/start-api';
import { startWorker } from '../../apps/worker/src/start-worker';
import { createTestDatabase, query } from './database';
import { connect } from './person';

export const PASSWORD = 'correct horse battery';

/** As `--role api`: with a worker that takes no jobs, so that a spec can stop the one that does. */
async function startApiWithWorker(config) {
  const { port1, port2 } = new MessageChannel();
  const portOf = (end) => ({
    post: (message) => end.postMessage(message),
    on: (listener) => end.on('message', listener),
  });
  const api = await startApi(config, portOf(port1));
  const worker = await startWorker(config, { takesJobs: false, api: portOf(port2) });
  return {
    ...api,
    async close() {
      await api.close();
      await worker.close();
      port1.close();
    },
  };
}

/** A real API and worker in this process, on a database of their own. */
export async function startTestServer(environment = {}) {
  const database = await createTestDatabase();
  const config = {
    settings: settingsSchema.parse({ PORT: 0, LOG_LEVEL: process.env.LOG_LEVEL ?? 'error', ...environment }),
    dataDirectory: mkdtempSync(join(tmpdir(), 'trails-test-')),
    appDatabaseUrl: database.appDatabaseUrl,
    queueDatabaseUrl: database.queueDatabaseUrl,
  };
  let api = await startApiWithWorker(config);
  let worker = await startWorker(config, { takesJobs: true });
  config.settings.PORT = Number(new URL(api.url).port);
  const passwordHash = await hashPassword(PASSWORD);
  const people = [];
  const visitor = (cookie?, token?) => {
    people.push(connect(api.url, cookie, token));
    return people.at(-1);
  };
  /** SQL as the database's owner, past row-level security. */
  const sql = (text, values = []) => query(database.ownerUrl, text, values);

  const server = {
    url: api.url,
    setupUrl: api.setupUrl,
    config,
    database,
    sql,
    /** Someone signed out, or with the given cookie. */
    visitor,

    async addWorkspace(name = 'Workspace') {
      const id = randomUUID();
      await sql('INSERT INTO workspaces (id, name) VALUES ($1, $2)', [id, name]);
      return id;
    },

    /** A signed-in person with the given role in a workspace. */
    async addPerson(workspaceId, role = 'member', name = `Test ${role}`) {
      const id = randomUUID();
      const email = `${id}@example.com`;
      const { token, tokenHash } = createToken();
      await sql(
        `WITH u AS (INSERT INTO users (id, email, name, password_hash) VALUES ($1, $2, $3, $4)),
              m AS (INSERT INTO memberships (workspace_id, user_id, role) VALUES ($5, $1, $6))
         INSERT INTO sessions (id, user_id, token_hash, expires_at)
         VALUES (gen_random_uuid(), $1, $7, now() + interval '1 day')`,
        [id, email, name, passwordHash, workspaceId, role, tokenHash],
      );
      return { ...visitor(`trails_session=${token}`), id, email, workspaceId };
    },

    /** The same person, calling with a new API token. */
    async addToken({ api, id, workspaceId }, fields = {}) {
      const body = { name: 'Test', ...fields };
      const { token, id: tokenId } = await api(routes.createApiToken, { params: { workspaceId }, body });
      return { ...visitor(undefined, token), id, workspaceId, token, tokenId };
    },

    /** A new case with `owner` as its analyst. Returns its route parameters. */
    async addCase(owner, title = 'Case') {
      const { workspaceId } = owner;
      const created = await owner.api(routes.createCase, { params: { workspaceId }, body: { title } });
      return { workspaceId, caseId: created.id };
    },

    async stopWorker() {
      await worker?.close();
      worker = undefined;
    },

    async startWorker() {
      worker ??= await startWorker(config, { takesJobs: true });
    },

    /** Stops both and starts them again on the same port, with nothing kept in memory. */
    async restart() {
      await Promise.all([api.close(), server.stopWorker()]);
      api = await startApiWithWorker(config);
      await server.startWorker();
    },

    async close() {
      for (const person of people) person.closeSockets();
      await Promise.all([api.close(), server.stopWorker()]);
      await database.drop();
      rmSync(config.dataDirectory, { recursive: true, force: true });
    },
  };
  return server;
}
