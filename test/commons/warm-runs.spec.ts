import { routes } from '@trails/contracts';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';
import { corridorOf, harbourTeam } from './testing/team';

const reworded = 'Who paid for the berth, and who signed out a crate of violins at night?';
let server, team, ada, bo, params;
beforeAll(async () => (server = await startTestServer()));
beforeEach(async () => ({ ada, bo, params } = team = await harbourTeam(server)));
afterAll(() => server.close());

const marks = async (query = {}) =>
  (await bo.api(routes.listMarks, { params, query })).items.map(({ author, label }) => [author.name, label]);

test('a related run by someone else starts warm and names its source; an unrelated one is untouched', async () => {
  const canteen = { question: 'When does the canteen serve soup?' };
  const first = await team.run(ada);
  expect(await team.commonsOf(first)).toMatchObject({ state: 'unrelated', contribution: 'counted' });

  const warm = await team.run(bo, { question: reworded });
  expect(warm.result.corridors[0].steps[0].factors.commons).toBeGreaterThan(0);
  expect(await team.commonsOf(warm)).toMatchObject({
    state: 'warm',
    commonsVersion: 1,
    contributors: [{ contributor: { name: 'Ada' }, runs: 1, marks: 0, share: 1 }],
    sources: [{ kind: 'run', runId: first.id, question: first.request.question }],
  });

  const unrelated = await team.run(bo, canteen);
  expect(unrelated.hash).toBe((await team.run(bo, { ...canteen, cold: true })).hash);
});

test('what a warm run deposits is its cold twin, and what-ifs deposit nothing', async () => {
  const cold = await team.run(ada);
  await team.mark(ada, cold, corridorOf(cold)[0], 'reject');
  const warm = await team.run(bo);
  expect(warm.hash).not.toBe(cold.hash);

  const started = [
    await bo.api(routes.startColdRun, team.of(warm)),
    await bo.api(routes.startWhatIf, { ...team.of(warm), body: { suppressed: [corridorOf(cold)[1]] } }),
  ];
  await team.run(bo, { suppressed: [corridorOf(cold)[1]] });
  const [compared, whatIf] = await Promise.all(started.map(({ id }) => bo.settled(params, id)));
  expect(compared.hash).toBe(cold.hash);
  expect(whatIf.manifest.commons).toEqual(warm.manifest.commons);
  expect((await team.commonsOf(whatIf)).sources).toEqual((await team.commonsOf(warm)).sources);

  const twins = await server.sql('SELECT run_id, receipts FROM cold_runs WHERE case_id = $1 ORDER BY id', [
    params.caseId,
  ]);
  expect(twins.map(({ run_id }) => run_id)).toEqual([cold.id, warm.id]);
  expect(twins[1].receipts).toEqual(twins[0].receipts);
});

test('a twin whose job comes twice is added once', async () => {
  const run = await team.run(ada);
  await server.sql(
    `INSERT INTO outbox_jobs (id, workspace_id, case_id, name, subject_id, created_at)
     VALUES (gen_random_uuid(), $1, $2, 'run.twin', $3, now() - interval '1 hour')`,
    [params.workspaceId, params.caseId, run.id],
  );
  await team.settle();
  expect((await ada.api(routes.getCommons, { params })).version).toBe(1);
});

test('a rejection bends the corridor, survives an upload, and can be taken back', async () => {
  const cold = await team.run(ada);
  const rejected = corridorOf(cold).at(-1);
  await team.mark(ada, cold, rejected, 'reject');
  await team.mark(ada, cold, rejected, 'reject');
  await ada.upload(params, { 'later.txt': 'Brandt Haulage asked about a berth for the winter.' });
  expect(await marks({ hypothesisId: cold.hypothesisId })).toEqual([['Ada', 'reject']]);
  expect(await server.sql('SELECT FROM marks WHERE case_id = $1', [params.caseId])).toHaveLength(1);

  const bent = await team.run(bo);
  expect(corridorOf(bent)).not.toContain(rejected);
  expect((await team.commonsOf(bent)).sources[0]).toMatchObject({ label: 'reject', targetId: rejected });
  expect((await team.holdings()).sort()).toEqual([
    ['Ada', 1, 1],
    ['Bo', 1, 0],
  ]);

  await team.mark(bo, cold, rejected, null);
  expect(await marks()).toHaveLength(1);
  await team.mark(ada, cold, rejected, null);
  expect(await marks()).toEqual([]);
  expect(corridorOf(await team.run(bo))).toContain(rejected);
});

test("the map's layer shows a marked link, by hypothesis and by person", async () => {
  const run = await team.run(ada);
  const { link } = run.result.corridors[0].steps[1];
  await team.mark(bo, run, link.id, 'reject', 'link');
  const layer = (query) => ada.api(routes.getCommonsLayer, { params, query });

  const own = await layer({ contributorId: bo.id });
  expect(own).toMatchObject({ fragments: [], links: [{ id: link.id, amount: -1 }] });
  expect(own.contributors.map(({ name }) => name)).toEqual(['Ada', 'Bo']);
  expect((await layer({ hypothesisId: run.hypothesisId })).fragments.map(({ id }) => id)).toEqual(
    expect.arrayContaining(corridorOf(run)),
  );
});

test('a mark needs a real target, and one forged in storage is neither shown nor read', async () => {
  const run = await team.run(ada);
  const [one, other] = corridorOf(run).sort();
  for (const [target, id] of [
    ['fragment', 'Orla Quill'],
    ['link', one],
    ['link', `${one}~${other}~orla-did-it`],
  ]) {
    expect(await refusalOf(team.mark(ada, run, id, 'keep', target))).toMatchObject({ status: 422 });
  }
  await team.mark(ada, run, one, 'keep');
  await server.sql("UPDATE marks SET label = 'reject', author_id = $2 WHERE case_id = $1", [
    params.caseId,
    bo.id,
  ]);
  expect(await marks({ targetId: one })).toEqual([['Ada', 'keep']]);
  expect(new Map((await team.run(bo)).manifest.commons.fragments).get(one)).toBeGreaterThan(0);
});

test('what rests on a withdrawn document stops counting until it is restored', async () => {
  await team.run(ada);
  const document = { params: { ...params, documentId: team.documentId('staff/roster.txt') } };
  await ada.api(routes.withdrawDocument, document);
  expect(await team.holdings()).toEqual([]);
  expect((await team.commonsOf(await team.run(bo, { stepped: true }))).state).toBe('unrelated');
  await ada.api(routes.restoreDocument, document);
  expect(await team.holdings()).toEqual([['Ada', 1, 0]]);
});

test('a stepped run keeps the commons that it began with', async () => {
  const first = await team.run(ada);
  const stepped = await team.run(bo, { stepped: true });
  await team.mark(ada, first, corridorOf(first)[0], 'reject');
  await bo.api(routes.finishRun, team.of(stepped));
  expect((await bo.settled(params, stepped.id)).manifest).toEqual(stepped.manifest);
  expect(await team.commonsOf(stepped)).toMatchObject({ state: 'warm', commonsVersion: 1 });
});

test('on a broken chain a run is cold, and says why', async () => {
  const cold = await team.run(ada);
  await server.sql("UPDATE ledger_heads SET hash = repeat('0', 64) WHERE case_id = $1", [params.caseId]);
  const run = await team.run(bo);
  expect([run.hash, (await team.commonsOf(run)).state]).toEqual([cold.hash, 'broken']);
  expect(await ada.api(routes.getCommons, { params })).toEqual({ version: null, holdings: [] });
  expect(await refusalOf(team.mark(bo, run, corridorOf(run)[0], 'keep'))).toMatchObject({ status: 409 });
});

test('the server walks a warm run again, and notices edited receipts and erased evidence', async () => {
  await team.run(ada);
  const warm = await team.run(bo);
  const verify = () => bo.api(routes.verifyRun, team.of(warm));
  expect(await verify()).toMatchObject({ outcome: 'same', recomputedHash: warm.hash });

  await server.sql('UPDATE runs SET receipts = substring(receipts for length(receipts) - 1) WHERE id = $1', [
    warm.id,
  ]);
  expect(await verify()).toMatchObject({ outcome: 'different', firstDifferentTick: warm.tick });

  await ada.api(routes.eraseDocument, { params: { ...params, documentId: team.documentId('canteen.txt') } });
  expect(await verify()).toMatchObject({
    outcome: 'unverifiable',
    reason: expect.stringContaining('erased'),
  });
  expect(await refusalOf(bo.api(routes.downloadBundle, team.of(warm)))).toMatchObject({ status: 410 });
});
