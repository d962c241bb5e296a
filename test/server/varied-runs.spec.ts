import { routes, stepIds } from '@trails/contracts';
import { describeActivity } from '../../apps/web/src/teamwork/describe-activity';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { startTestServer } from '../testing/server';

let server, first, second, params;
beforeAll(async () => {
  server = await startTestServer();
  const workspaceId = await server.addWorkspace();
  [first, second] = [
    await server.addPerson(workspaceId, 'member', 'First'),
    await server.addPerson(workspaceId, 'member', 'Second'),
  ];
  params = await server.addCase(first);
  await first.api(routes.setCaseMember, {
    params: { ...params, userId: second.id },
    body: { role: 'analyst' },
  });
  await first.upload(params, harbourFiles);
});
afterAll(() => server.close());

const on = (run) => ({ params: { ...params, runId: run.id } });

async function steppedRun(steps) {
  let run = await first.run(params, { question: harbourQuestion, stepped: true });
  for (let step = 0; step < steps; step++) {
    await first.api(routes.stepRun, { ...on(run), body: { ticks: 1 } });
    run = await first.settled(params, run.id);
  }
  return run;
}

test('the activity says who started, stepped and finished a run', async () => {
  const run = await steppedRun(3);
  await second.api(routes.finishRun, on(run));
  await first.settled(params, run.id);
  const lines = describeActivity((await first.api(routes.listActivity, { params })).items);
  expect(lines.filter(({ page }) => page === `runs/${run.id}`)).toMatchObject([
    { sentence: 'Second finished a run', times: 1 },
    { sentence: 'First stepped a run', times: 3 },
    { sentence: 'First started a run', times: 1 },
  ]);
});

test('a what-if on a paused run walks as many ticks, and the list says what it left out', async () => {
  const run = await steppedRun(2);
  const [fragmentId] = stepIds(run.result.corridors[0]);
  const { id } = await first.api(routes.startWhatIf, { ...on(run), body: { suppressed: [fragmentId] } });
  expect(await first.settled(params, id)).toMatchObject({ status: 'paused', tick: 2 });
  const { items } = await first.api(routes.listRuns, { params, query: { limit: 2 } });
  expect(items).toMatchObject([{ leftOut: [{ id: fragmentId }] }, { leftOut: [] }]);
});

test('only its author is told that a run has a conclusion, and only while it holds words', async () => {
  const run = await first.run(params, { question: harbourQuestion });
  const concluded = async (person) => (await person.api(routes.listConcludedRuns, { params })).runIds;
  await first.api(routes.saveConclusion, { ...on(run), body: { text: 'She took it.' } });
  expect([await concluded(first), await concluded(second)]).toEqual([[run.id], []]);
  await first.api(routes.saveConclusion, { ...on(run), body: { text: '' } });
  expect(await concluded(first)).toEqual([]);
});
