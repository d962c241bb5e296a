import { randomUUID } from 'node:crypto';
import { type ApiClient, type ApiSocket, createClient, routes, SOCKET_PATH } from '@trails/contracts';
import { createToken } from '@trails/features/core';
import { io } from 'socket.io-client';
import type { CorpusRecord } from '../sets/question-set';
import { eventually } from './programs';
import type { Topology } from './topology';

export interface CaseParams {
  workspaceId: string;
  caseId: string;
}

export interface Analyst {
  id: string;
  workspaceId: string;
  cookie: string;
  /** Takes the APIs in turn, as a load balancer would. */
  api: ApiClient;
  /** A socket that stays with one API, and comes back to it. */
  connect(): ApiSocket;
}

/** A workspace with quotas out of the way, and signed-in people. The first is its admin. */
export async function addTeam(topology: Topology, size: number): Promise<Analyst[]> {
  const workspaceId = randomUUID();
  await topology.sql(
    `INSERT INTO workspaces (id, name, requests_per_minute) VALUES ($1, 'Benchmark', 10000000)`,
    [workspaceId],
  );
  const team: Analyst[] = [];
  for (let index = 0; index < size; index++) {
    const [id, { token, tokenHash }] = [randomUUID(), createToken()];
    await topology.sql(
      `WITH u AS (INSERT INTO users (id, email, name) VALUES ($1::uuid, $1 || '@example.com', 'Analyst')),
            m AS (INSERT INTO memberships (workspace_id, user_id, role) VALUES ($2, $1, $3))
       INSERT INTO sessions (id, user_id, token_hash, expires_at) VALUES ($1, $1, $4, now() + interval '1 day')`,
      [id, workspaceId, index === 0 ? 'admin' : 'member', tokenHash],
    );
    team.push({ id, workspaceId, ...signIn(topology.urls, `trails_session=${token}`, index) });
  }
  return team;
}

function signIn(urls: string[], cookie: string, turn: number): Omit<Analyst, 'id' | 'workspaceId'> {
  const clients = urls.map((baseUrl) => createClient({ baseUrl, headers: { cookie } }));
  const home = urls[turn % urls.length];
  return {
    cookie,
    api: (route, request) => clients[turn++ % clients.length](route, request),
    connect: () =>
      io(home, {
        path: SOCKET_PATH,
        transports: ['websocket'],
        extraHeaders: { cookie },
        forceNew: true,
        reconnectionDelay: 200,
        reconnectionDelayMax: 1000,
      }),
  };
}

export function toJsonLines(records: CorpusRecord[]): string {
  return records.map((record) => JSON.stringify(record)).join('\n');
}

/** A case with the whole team as analysts, once its files have been read. */
export async function addCase([owner, ...others]: Analyst[], files: Iterable<string>): Promise<CaseParams> {
  const { workspaceId, api } = owner;
  const params = {
    workspaceId,
    caseId: (await api(routes.createCase, { params: { workspaceId }, body: { title: 'Benchmark' } })).id,
  };
  for (const { id } of others)
    await api(routes.setCaseMember, { params: { ...params, userId: id }, body: { role: 'analyst' } });
  for (const text of files)
    await api(routes.uploadDocuments, {
      params,
      files: [{ name: 'corpus.jsonl', content: new Blob([text]) }],
    });
  await untilRead(owner, params);
  return params;
}

export async function untilRead({ api }: Analyst, params: CaseParams): Promise<void> {
  await eventually(
    'the upload',
    async () => (await api(routes.getCase, { params })).documentCounts.pending === 0,
    1_800_000,
  );
}

export async function untilIdle(topology: Topology): Promise<void> {
  await eventually(
    'the last jobs',
    async () => (await topology.sql('SELECT FROM outbox_jobs LIMIT 1')).length === 0,
    600_000,
    // Each look opens a connection, which costs Postgres as much as a run does.
    250,
  );
}

export async function finishRun(
  api: ApiClient,
  params: CaseParams,
  question: string,
): Promise<CaseParams & { runId: string }> {
  const run = { ...params, runId: (await api(routes.startRun, { params, body: { question } })).id };
  await eventually(
    'a run',
    async () => (await api(routes.getRun, { params: run })).status !== 'queued',
    600_000,
    200,
  );
  return run;
}
