import { routes } from '@trails/contracts';
import { runFaultScript } from '../../eval/server/fault-script';
import { seatAnalysts } from '../../eval/server/load';
import { eventually } from '../../eval/server/programs';
import { untilIdle } from '../../eval/server/team';
import { Topology } from '../../eval/server/topology';

jest.setTimeout(420_000);
const shape = { apis: 2, workers: 2, redis: true, smallDisk: true, settings: { LOG_LEVEL: 'info' } };
const textOf = async (url) => (await fetch(url)).text();

async function expectFanOutAndMetrics(topology, seats) {
  // Each seat's requests go to both APIs, and its socket stays with one.
  for (const seat of [...seats, ...seats]) await seat.timeRun();
  await untilIdle(topology);
  const metrics = (await Promise.all(topology.metricsUrls.map((url) => textOf(`${url}/metrics`)))).join('\n');
  const total = (name) =>
    metrics
      .split('\n')
      .filter((line) => line.startsWith(name))
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  expect(total('trails_job_seconds_count{name="run.advance"}')).toBe(4);
  expect(total('trails_warden_verdicts_total{verdict="backed"}')).toBe(4);
  expect(metrics).toContain('trails_queue_lag_seconds{name="warden.check"} 0');
  expect(metrics).not.toContain(seats[0].params.caseId);
  expect(await textOf(`${topology.urls[0]}/metrics`)).not.toContain('trails_queue_depth');

  const reply = await fetch(`${topology.urls[0]}/api/health?q=secret-words`);
  await eventually('the log line', () => topology.apis[0].output.includes(reply.headers.get('x-request-id')));
  expect(topology.apis[0].output).not.toContain('secret-words');
}

async function expectReadinessToFollowPostgres(topology) {
  const statuses = () =>
    Promise.all(
      ['live', 'ready'].map(async (path) => (await fetch(`${topology.metricsUrls[2]}/${path}`)).status),
    );
  await topology.killPostgres();
  expect(await statuses()).toEqual([200, 503]);
  await topology.ensurePostgres();
  await eventually('readiness', async () => (await statuses())[1] === 200);
}

async function expectCleanDrain(topology, { analyst, params }) {
  const started = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((seed) =>
      analyst.api(routes.startRun, { params, body: { question: 'What is it?', seed: String(seed) } }),
    ),
  );
  expect(
    await Promise.all([topology.workers[0], ...topology.apis].map((program) => program.stop('SIGTERM'))),
  ).toEqual([0, 0, 0]);
  await untilIdle(topology);
  const rows = await topology.sql('SELECT status FROM runs WHERE id = ANY($1)', [
    started.map(({ id }) => id),
  ]);
  expect(rows.map(({ status }) => status)).toEqual(Array(6).fill('finished'));
}

test('two APIs and two workers fan out, report, lose nothing to one fault of each kind, and drain', () =>
  Topology.run(shape, async (topology) => {
    const seats = await seatAnalysts(topology, { workspaces: 1, analystsEach: 2, fragments: 50 });
    await expectFanOutAndMetrics(topology, seats).finally(() =>
      seats.forEach(({ socket }) => socket.close()),
    );
    await expectReadinessToFollowPostgres(topology);

    const { acknowledged, losses } = await runFaultScript(topology, 'ci', 5);

    expect(losses).toEqual([]);
    expect(acknowledged.runs.length).toBeGreaterThan(4);
    await expectCleanDrain(topology, seats[0]);
  }));
