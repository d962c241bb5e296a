import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

const asked = { question: harbourQuestion, seed: 'one' };
let server, analyst, params;
beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace());
});
beforeEach(async () => {
  await server.startWorker();
  params = await server.addCase(analyst);
  await analyst.upload(params, harbourFiles);
});
afterAll(() => server.close());

const of = (run, more = {}) => ({ params: { ...params, runId: run.id, ...more } });
const corridorFiles = ({ result, fragments }) =>
  result.corridors[0].steps.map((step) => fragments.find(({ id }) => id === step.fragmentId).documentName);

test('a run streams its ticks, and its corridor crosses documents', async () => {
  const socket = await analyst.socket();
  await socket.emitWithAck('case.join', params);

  const run = await analyst.run(params, asked);

  expect(corridorFiles(run).sort()).toEqual(['ledger.md', 'manifest.txt', 'staff/roster.txt']);
  await until(() => socket.received.some(([, event]) => event.type === 'run.finished'));
  const batches = socket.received.filter(([name]) => name === 'run.ticks');
  expect(batches.flatMap(([, batch]) => batch.playback.ticks)).toEqual(run.playback.ticks);
  expect(run.hash).toBe(run.playback.ticks.at(-1).hash);
  expect((await analyst.api(routes.replayRun, of(run, { tick: 3 }))).ticks).toEqual(
    run.playback.ticks.slice(0, 3),
  );
});

test('a question that matches nothing has no corridor', async () => {
  const { result } = await analyst.run(params, { question: 'zeppelin' });
  expect(result).toMatchObject({ outcome: 'no-match', corridors: [] });
});

test('a stepped run resumes after a restart and an upload, and ends as the same run made at once', async () => {
  const whole = await analyst.run(params, { ...asked, cold: true });
  const stepped = await analyst.run(params, { ...asked, stepped: true, cold: true });
  expect(stepped).toMatchObject({ status: 'paused', tick: 0 });
  await analyst.api(routes.stepRun, { ...of(stepped), body: { ticks: 2 } });
  await analyst.api(routes.stepRun, { ...of(stepped), body: {} });
  const paused = await analyst.settled(params, stepped.id);
  expect(paused).toMatchObject({ status: 'paused', tick: 3 });

  await server.restart();
  await analyst.upload(params, {
    'later.txt': 'Orla Quill denies that she signed out any crate of violins.',
  });

  expect(await analyst.api(routes.getRun, of(stepped))).toEqual(paused);
  await analyst.api(routes.finishRun, of(stepped));
  expect(await analyst.settled(params, stepped.id)).toMatchObject({ status: 'finished', hash: whole.hash });
});

test('a run waits for files uploaded before it, and a lost queue loses neither', async () => {
  await server.stopWorker();
  await analyst.send(params, { 'late.txt': 'A zeppelin was moored at the pier.' });
  const run = await analyst.api(routes.startRun, { params, body: { question: 'zeppelin' } });
  await until(async () => (await server.sql(`SELECT FROM queue.job WHERE name = 'run.advance'`)).length > 0);
  await server.sql('DELETE FROM queue.job');
  await server.sql(
    `UPDATE outbox_jobs SET created_at = now() + interval '1 hour' WHERE name = 'upload.read'`,
  );

  await server.startWorker();
  await until(async () => (await server.sql(`SELECT FROM queue.job WHERE state = 'delayed'`)).length > 0);
  await server.sql(`UPDATE outbox_jobs SET created_at = now() - interval '1 hour'`);

  expect(corridorFiles(await analyst.settled(params, run.id))).toContain('late.txt');
});

test('a what-if keeps the seed and the graph, and avoids what it suppresses', async () => {
  const run = await analyst.run(params, asked);
  const bridge = run.fragments.find((fragment) => fragment.documentName === 'staff/roster.txt').id;
  await analyst.upload(params, { 'later.txt': 'More violins.' });

  const started = await analyst.api(routes.startWhatIf, { ...of(run), body: { suppressed: [bridge] } });

  const varied = await analyst.settled(params, started.id);
  expect(varied).toMatchObject({
    parentRunId: run.id,
    graphVersion: run.graphVersion,
    request: { seed: 'one' },
  });
  expect(varied.playback.fragmentIds).not.toContain(bridge);
  const unknown = await refusalOf(
    analyst.api(routes.startWhatIf, { ...of(run), body: { suppressed: ['ghost'] } }),
  );
  expect(unknown.detail).toContain('ghost');
});

test('a cancelled run stays cancelled, and a run fails if its author lost access meanwhile', async () => {
  const colleague = await server.addPerson(params.workspaceId);
  const member = { ...params, userId: colleague.id };
  await analyst.api(routes.setCaseMember, { params: member, body: { role: 'analyst' } });
  await server.stopWorker();
  const cancelled = await analyst.api(routes.startRun, {
    params,
    body: { ...asked, waitForDocuments: false },
  });
  const orphan = await colleague.api(routes.startRun, { params, body: asked });
  const early = analyst.api(routes.startWhatIf, { ...of(cancelled), body: { suppressed: ['any'] } });
  expect((await refusalOf(early)).status).toBe(409);
  await analyst.api(routes.cancelRun, of(cancelled));
  await analyst.api(routes.removeCaseMember, { params: member });

  await server.startWorker();

  expect(await analyst.settled(params, orphan.id)).toMatchObject({ status: 'failed', result: null });
  expect(await analyst.settled(params, cancelled.id)).toMatchObject({ status: 'cancelled', tick: 0 });
  expect((await refusalOf(analyst.api(routes.finishRun, of(cancelled)))).status).toBe(409);
});

test('a reset archives runs and rewrites none', async () => {
  const run = await analyst.run(params, asked);

  expect(await analyst.api(routes.resetCase, { params })).toEqual({ archivedRuns: 1 });

  expect((await analyst.api(routes.listRuns, { params })).items).toEqual([]);
  expect(await analyst.api(routes.getRun, of(run))).toEqual({ ...run, archived: true });
});

test("a run cannot be reached through another case's address", async () => {
  const run = await analyst.run(params, asked);
  const other = await server.addCase(analyst);
  expect((await refusalOf(analyst.api(routes.getRun, of(run, other)))).status).toBe(404);
});
