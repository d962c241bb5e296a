import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';

const asked = { question: harbourQuestion, seed: 'one' };
let server, analyst, params;
beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace());
  await server.startWorker();
  params = await server.addCase(analyst);
  await analyst.upload(params, harbourFiles);
});
afterAll(() => server.close());

const compare = (run) => analyst.api(routes.getBaselines, { params: { ...params, runId: run.id } });
const idsIn = ({ ranking, corridor }) =>
  [...ranking, ...(corridor?.steps ?? [])].map((each) => each.fragmentId);

test('a run is compared with three baselines, and nothing is stored', async () => {
  const run = await analyst.run(params, asked);
  const listRuns = () => analyst.api(routes.listRuns, { params, query: {} });
  const before = await listRuns();

  const { baselines, fragments } = await compare(run);

  expect(baselines.map(({ method, corridor }) => [method, corridor !== null])).toEqual([
    ['trails-off', true],
    ['single-agent', true],
    ['bm25', false],
  ]);
  const steps = run.result.corridors[0].steps.map(({ fragmentId }) => fragmentId);
  for (const baseline of baselines) {
    expect(baseline.sharedCount).toBeGreaterThan(0);
    expect(baseline.missedSteps).toEqual(steps.filter((id) => !idsIn(baseline).includes(id)));
    expect(fragments.map(({ id }) => id)).toEqual(expect.arrayContaining(idsIn(baseline)));
  }
  expect(await listRuns()).toEqual(before);
});

test("baselines keep to the run's evidence: nothing suppressed, and nothing uploaded later", async () => {
  const [best] = (await compare(await analyst.run(params, asked))).baselines[2].ranking;
  const run = await analyst.run(params, { ...asked, suppressed: [best.fragmentId] });
  const before = await compare(run);
  await analyst.upload(params, { 'later.txt': harbourQuestion });
  await analyst.run(params, asked);

  expect(before.baselines.flatMap(idsIn)).not.toContain(best.fragmentId);
  expect(await compare(run)).toEqual(before);
});

test('a run that has not walked to its end is not compared', async () => {
  const run = await analyst.run(params, { ...asked, stepped: true });
  expect(await refusalOf(compare(run))).toMatchObject({ status: 409 });
});
