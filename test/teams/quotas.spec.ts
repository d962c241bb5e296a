import { createClient, routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

let server;
let analyst;
let params;
beforeAll(async () => (server = await startTestServer()));
afterAll(() => server.close());
beforeEach(async () => {
  analyst = await server.addPerson(await server.addWorkspace());
  params = await server.addCase(analyst);
});

const setQuota = (column, value) =>
  server.sql(`UPDATE workspaces SET ${column} = $2 WHERE id = $1`, [params.workspaceId, value]);
const jobs = (name, condition = 'true') =>
  server.sql(`SELECT FROM outbox_jobs WHERE workspace_id = $1 AND name = $2 AND ${condition}`, [
    params.workspaceId,
    name,
  ]);
const ask = { question: harbourQuestion };

test('uploads to several cases at once cannot pass the storage quota, and a refused one stores nothing', async () => {
  await setQuota('storage_megabytes', 1);
  const cases = [params, await server.addCase(analyst), await server.addCase(analyst)];
  const tries = await Promise.allSettled(
    cases.map((each) => analyst.send(each, { 'big.bin': Buffer.alloc(600_000) })),
  );

  expect(tries.map(({ reason }) => reason?.problem.status ?? 202).sort()).toEqual([202, 413, 413]);
  expect(tries.find(({ reason }) => reason).reason.message).toMatch(/quota of 1 MB/);
  expect(
    await server.sql('SELECT FROM documents WHERE workspace_id = $1', [params.workspaceId]),
  ).toHaveLength(1);
});

test("one person gets half of the request rate, strangers spend none, and other workspaces don't notice", async () => {
  await setQuota('requests_per_minute', 20);
  const colleagues = [await server.addPerson(params.workspaceId), await server.addPerson(params.workspaceId)];
  const stranger = await server.addPerson(await server.addWorkspace());
  const admitted = async (person, workspaceId = params.workspaceId) => {
    const tries = await Promise.allSettled(
      Array.from({ length: 15 }, () => person.api(routes.listCases, { params: { workspaceId } })),
    );
    return tries.filter(({ value }) => value).length;
  };

  expect(await admitted(stranger)).toBe(0);
  // The analyst's first request made the case.
  expect([await admitted(analyst), await admitted(colleagues[0]), await admitted(colleagues[1])]).toEqual([
    9, 10, 0,
  ]);
  expect(await admitted(stranger, stranger.workspaceId)).toBe(15);
  const reply = await fetch(`${server.url}/api/workspaces/${params.workspaceId.toUpperCase()}/cases`, {
    headers: analyst.headers,
  });
  expect([reply.status, Number(reply.headers.get('retry-after')) > 0]).toEqual([429, true]);
});

test("a workspace's backlog of uploads stands before no other's upload and run", async () => {
  const other = await server.addPerson(await server.addWorkspace());
  const otherCase = await server.addCase(other);
  await server.stopWorker();
  for (let index = 0; index < 40; index += 1)
    await analyst.send(params, { 'note.txt': `Note number ${index}.` });
  await other.send(otherCase, harbourFiles);
  await until(async () => (await jobs('upload.read', 'released')).length === 2);
  await server.startWorker();

  expect((await other.run(otherCase, ask)).status).toBe('finished');
  await until(async () => (await jobs('upload.read')).length === 0);
  const order = await server.sql(
    `SELECT case_id FROM case_events WHERE type = 'documents.read' AND case_id = ANY ($1) ORDER BY created_at`,
    [[params.caseId, otherCase.caseId]],
  );
  expect(order.findIndex((row) => row.case_id === otherCase.caseId)).toBeLessThan(20);
  expect((await analyst.api(routes.getCase, { params })).documentCounts.ready).toBe(40);
});

test('runs past the quota of concurrent jobs wait their turn, and all finish', async () => {
  await analyst.upload(params, harbourFiles);
  await setQuota('concurrent_jobs', 1);
  await server.stopWorker();
  const runs = await Promise.all(
    [1, 2, 3, 4, 5].map(() => analyst.api(routes.startRun, { params, body: ask })),
  );
  await until(async () => (await jobs('run.advance', 'released')).length > 0);
  expect(await jobs('run.advance', 'released')).toHaveLength(1);
  await server.startWorker();
  for (const { id } of runs) expect((await analyst.settled(params, id)).status).toBe('finished');
});

test('a run that waits for documents does not hold up one that need not', async () => {
  const ready = await server.addCase(analyst);
  await analyst.upload(ready, harbourFiles);
  await analyst.upload(params, harbourFiles);
  await setQuota('concurrent_jobs', 1);
  await until(async () => (await jobs('upload.read')).length === 0);
  await server.sql(`UPDATE documents SET status = 'pending' WHERE case_id = $1`, [params.caseId]);
  const waiting = await analyst.api(routes.startRun, { params, body: ask });

  expect((await analyst.run(ready, ask)).status).toBe('finished');
  expect((await analyst.api(routes.cancelRun, { params: { ...params, runId: waiting.id } })).tick).toBe(0);
});

describe('an Idempotency-Key', () => {
  const headers = { 'Idempotency-Key': 'first' };
  const countRuns = async () => (await analyst.api(routes.listRuns, { params })).items.length;

  test('makes one run of requests sent at once, and is refused for another request', async () => {
    const start = (body) => analyst.api(routes.startRun, { params, body, headers });
    const runs = await Promise.all([start(ask), start(ask), start(ask)]);
    expect(new Set(runs.map(({ id }) => id)).size).toBe(1);
    expect((await refusalOf(start({ question: 'Another?' }))).status).toBe(422);
    expect(await countRuns()).toBe(1);
  });

  test('makes one upload, and knows other bytes under the same name', async () => {
    const send = (text) =>
      analyst.api(routes.uploadDocuments, {
        params,
        headers,
        files: [{ name: 'a.txt', content: new Blob([text]) }],
      });
    const [first, second] = [await send('One text.'), await send('One text.')];
    expect(second.documents[0].id).toBe(first.documents[0].id);
    expect((await refusalOf(send('Two text.'))).status).toBe(422);
    const { items } = await analyst.api(routes.listActivity, { params });
    expect(items.filter(({ type }) => type === 'documents.uploaded')).toHaveLength(1);
  });

  test('lets the client try again when a reply is lost', async () => {
    let sent = 0;
    const lossy = async (...request) => {
      const response = await fetch(...request);
      if (++sent === 1) throw new TypeError('fetch failed');
      return response;
    };
    const api = createClient({ baseUrl: server.url, headers: analyst.headers, fetch: lossy, retries: 2 });
    await api(routes.startRun, { params, body: ask });
    expect([sent, await countRuns()]).toEqual([2, 1]);

    sent = 0;
    await expect(
      api(routes.createApiToken, { params, body: { name: 'Not safe to repeat' } }),
    ).rejects.toThrow('fetch failed');
  });
});
