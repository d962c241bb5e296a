import { routes } from '@trails/contracts';
import { startTestServer } from '../testing/server';
import { harbourTeam } from './testing/team';

let server, team, ada, bo, params;
beforeAll(async () => (server = await startTestServer()));
beforeEach(async () => ({ ada, bo, params } = team = await harbourTeam(server)));
afterAll(() => server.close());

const bestOf = (run) => run.result.ranking.slice(0, 3).map(({ fragmentId }) => fragmentId);
const notices = async () =>
  (await ada.api(routes.listNotices, { params })).items.map(({ kind, about }) => [
    kind,
    about?.name,
    about?.caseTitle,
  ]);
const sweep = async () => {
  await ada.api(routes.startSweep, { params, body: { caseId: params.caseId } });
  await team.settle();
};

test("a colleague's rejections are named, lose to one's own keeps, and are reported as a dispute", async () => {
  const cold = await team.run(ada);
  const best = bestOf(cold);
  for (const id of best) await team.mark(bo, cold, id, 'reject');
  const bent = await team.run(ada);
  const [cited] = cold.result.answer.fragmentIds.filter((id) => !bent.result.answer.fragmentIds.includes(id));
  expect((await team.commonsOf(bent)).pushedOut).toContainEqual({
    fragment: cold.fragments.find(({ id }) => id === cited),
    wasCited: true,
    cause: 'rejected',
    by: [expect.objectContaining({ name: 'Bo' })],
  });
  expect(await notices()).toEqual([]);

  for (const id of best) await team.mark(ada, cold, id, 'keep');
  const [own, theirs] = [await team.run(ada), await team.run(bo)];
  expect(bestOf(own).sort()).toEqual(best.toSorted());
  const isRejected = theirs.result.ranking.map(({ fragmentId }) => best.includes(fragmentId));
  expect(isRejected).toEqual(isRejected.toSorted());
  expect(await ada.api(routes.verifyRun, team.of(own))).toMatchObject({ outcome: 'same' });

  await team.mark(ada, cold, cold.result.corridors[0].steps[1].link.id, 'keep', 'link');
  const { items } = await bo.api(routes.listDisputes, { params });
  expect(items.map(({ fragments, marks }) => [fragments[0].id, marks.map(({ label }) => label)])).toEqual(
    best.map((id) => [id, ['reject', 'keep']]),
  );
  expect((await notices()).sort()).toEqual([
    ['marks-dissent', 'Ada', 'Harbour'],
    ['marks-dissent', 'Bo', 'Harbour'],
  ]);

  await ada.api(routes.revertContributor, {
    params: { ...params, userId: bo.id },
    body: { reason: 'Slanted' },
  });
  expect((await ada.api(routes.listDisputes, { params })).items).toEqual([]);
});

test('the hundredth mark in ten minutes raises one notice, whose text names nobody', async () => {
  const run = await team.run(ada);
  const [first, second, third] = bestOf(run);
  await team.mark(bo, run, first, 'keep');
  await server.sql(
    `INSERT INTO marks (id, workspace_id, case_id, author_id, hypothesis_id, target, target_id, label, topic, created_at)
     SELECT gen_random_uuid(), workspace_id, case_id, author_id, hypothesis_id, target, target_id, label, topic, created_at
     FROM marks, generate_series(1, 97) WHERE case_id = $1`,
    [params.caseId],
  );
  await team.mark(bo, run, second, 'keep');
  expect(await notices()).toEqual([]);
  for (const label of ['keep', 'reject']) await team.mark(bo, run, third, label);
  expect(await notices()).toEqual([['marks-flood', 'Bo', 'Harbour']]);
  expect((await ada.api(routes.listNotices, { params })).items[0].text).not.toMatch(/Bo|Harbour/);
});

test('runs that finish on a broken chain count once it is whole, unless their author was reverted since', async () => {
  const flipHead = () =>
    server.sql('UPDATE ledger_heads SET hash = reverse(hash) WHERE case_id = $1', [params.caseId]);
  const statuses = (...runs) =>
    Promise.all(runs.map(async (run) => (await team.commonsOf(run)).contribution));
  const onBo = { params: { ...params, userId: bo.id }, body: { reason: 'A test' } };
  await team.run(bo, { question: 'When does the canteen serve soup?' });
  await flipHead();
  const runs = [await team.run(ada), await team.run(bo)];
  await ada.api(routes.revertContributor, onBo);
  await sweep();
  expect(await statuses(...runs)).toEqual([null, null]);

  await flipHead();
  await sweep();
  expect(await statuses(...runs)).toEqual(['counted', null]);
  await ada.api(routes.reinstateContributor, onBo);
  await sweep();
  expect(await statuses(...runs)).toEqual(['counted', 'counted']);
});
