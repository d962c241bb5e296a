import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { writeTinyModels } from '../../libs/models/src/testing/tiny-models';
import { harbourFiles } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

const folder = mkdtempSync(join(tmpdir(), 'trails-models-'));
const asked = { question: 'Orla Quill signed out the violins.', seed: 'one', cold: true, scorer: 'local' };
const hubRequests = [];
const hub = createServer(
  (request, response) => hubRequests.push(request.url) && response.writeHead(503).end(),
);

let server, admin, params;
beforeAll(async () => {
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  server = await startTestServer({
    TRAILS_MODELS_DIR: folder,
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
  });
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(admin);
  await admin.upload(params, harbourFiles);
});
afterAll(async () => {
  await server.close();
  hub.close();
  rmSync(folder, { recursive: true });
});

async function turnOn() {
  await admin.api(routes.changeModelSettings, { params, body: { local: true } });
  return until(async () => {
    const { local } = await admin.api(routes.getModelSettings, { params });
    return local.state !== 'downloading' && local;
  });
}

test('nothing is downloaded until an admin asks, and a failed download says why', async () => {
  expect((await refusalOf(admin.run(params, asked))).status).toBe(409);
  expect(hubRequests).toEqual([]);
  expect(await turnOn()).toMatchObject({ state: 'failed', failure: expect.stringContaining('HTTP 503') });
});

test('models in a folder score a run with no network, and a restart changes nothing', async () => {
  writeTinyModels(folder);
  hubRequests.length = 0;
  expect((await turnOn()).state).toBe('ready');
  const run = await admin.run(params, asked);
  expect(run.scoring).toMatchObject({ tier: 'local', byModel: 2, byKeyword: 0, costUsd: 0, notes: [] });
  expect(run.manifest.judgements.scorer).toBe('local');
  await server.restart();
  expect((await admin.run(params, asked)).hash).toBe(run.hash);
  expect(hubRequests).toEqual([]);
});

test('models that have gone leave the run to keywords, visibly', async () => {
  rmSync(join(folder, 'cross-encoder'), { recursive: true });
  const { status, scoring } = await admin.run(params, { ...asked, question: 'Who paid for a berth?' });
  expect([status, scoring.byModel, scoring.notes]).toEqual([
    'finished',
    0,
    [expect.stringContaining('Could not fetch')],
  ]);
});

test('the tagger reads the names that only their wording types, and its judgements are erased with them', async () => {
  const stored = async () =>
    (await server.sql('SELECT 1 FROM judgements WHERE case_id = $1', [params.caseId])).length;
  const before = await stored();
  const documents = await admin.upload(params, { 'tip.txt': 'They spoke of Zentrix all night.' });
  const documentId = documents.find(({ names }) => names[0] === 'tip.txt').id;
  await admin.api(routes.listEntities, { params });
  const ofTip = () => server.sql('SELECT value FROM judgements WHERE $1 = ANY(document_ids)', [documentId]);
  const { value } = await until(async () => (await ofTip())[0]);
  expect(value.reduce((sum, share) => sum + share)).toBeCloseTo(1, 2);
  expect(await stored()).toBeGreaterThan(before + 1);

  await admin.api(routes.eraseDocument, { params: { ...params, documentId } });
  expect(await ofTip()).toEqual([]);
});
