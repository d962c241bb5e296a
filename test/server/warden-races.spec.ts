import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { projectRoot } from '../testing/served';
import { startTestServer } from '../testing/server';
import { holdLock, openCase, openScene } from '../testing/warden';

// One spec hands a check to the built worker, which must take this server's runs for its own engine's.
let mockBuild;
jest.mock('@trails/features/engine-build/engine-build', () => ({ engineBuild: () => mockBuild }));

/** A quarantine writes its notice last, so this stops one with all else done and nothing committed. */
const LAST_WRITE = 'LOCK TABLE notices IN SHARE MODE';

let server, scene, second;
beforeAll(async () => {
  const built = join(projectRoot, 'dist/libs/features/src/engine-build/engine-build.js');
  mockBuild = execFileSync(process.execPath, ['-p', 'require(process.argv[1]).engineBuild()', built])
    .toString()
    .trim();
  server = await startTestServer();
  scene = await openScene(server);
  second = await openCase(server, scene.admin);
}, 180_000);
afterAll(() => server.close());

async function expectQuarantinedOnce(forger) {
  await scene.quiet();
  expect(await scene.verdicts(forger)).toContainEqual(['divergent', 'reverted+revoked']);
  const records = await scene.records({ personId: forger.id });
  expect(records).toMatchObject([{ verdict: 'divergent', action: 'reverted+revoked' }]);
  expect(await server.sql('SELECT FROM notices WHERE record_id = $1', [records[0].id])).toHaveLength(1);
  expect(await scene.isRevoked(forger)).toBe(true);
  expect(await second.commons()).toBeUndefined();
}

describe('a revocation racing a commit', () => {
  it('reverts the commit that came first', async () => {
    const forger = await second.admit(await scene.addAnalyst());
    await server.stopWorker();
    await scene.send(forger, scene.forgery());
    const lock = await holdLock(server, 'LOCK TABLE deposits IN SHARE MODE');
    const marked = second.mark(forger, 'soup', 'keep');
    await lock.untilWaiting(1);
    await server.startWorker();
    await lock.untilWaiting(2);
    await lock.release();
    await marked;
    await expectQuarantinedOnce(forger);
    expect(await second.counts(forger)).toMatchObject({ counted: 0, reverted: 1 });
  });

  it('reverts a commit to a case that was joined while it waited', async () => {
    const person = await scene.addAnalyst();
    const lock = await holdLock(
      server,
      `SELECT FROM memberships WHERE user_id = '${person.id}' FOR NO KEY UPDATE`,
    );
    const params = { ...scene.params, userId: person.id };
    const reverted = scene.admin.api(routes.revertContributor, { params, body: { reason: 'Stolen' } });
    await lock.untilWaiting(1);
    await server.sql(
      `INSERT INTO case_members (workspace_id, case_id, user_id, role) VALUES ($1, $2, $3, 'analyst')`,
      [params.workspaceId, second.params.caseId, person.id],
    );
    const marked = second.mark(person, 'soup', 'keep');
    await lock.untilWaiting(2);
    await lock.release();
    await Promise.all([reverted, marked]);
    await scene.quiet();
    expect(await second.counts(person)).toMatchObject({ counted: 0, reverted: 1 });
  });

  it('refuses the commit that came second, though it had passed the guard', async () => {
    const forger = await second.admit(await scene.addAnalyst());
    const lock = await holdLock(server, LAST_WRITE);
    await scene.send(forger, scene.forgery());
    await lock.untilWaiting(1);
    const refusal = refusalOf(second.mark(forger, 'soup', 'keep'));
    await lock.untilWaiting(2);
    await lock.release();
    expect(await refusal).toMatchObject({ status: 403 });
    await expectQuarantinedOnce(forger);
    expect(Object.values(await second.counts(forger))).toEqual([0, 0, 0, 0, 0]);
  });
});

it("lets whoever holds a case's lock make its salt, while a first mark waits", async () => {
  const fresh = await openCase(server, scene.admin);
  const { workspaceId, caseId } = fresh.params;
  const lock = await holdLock(server, `SELECT FROM cases WHERE id = '${caseId}' FOR NO KEY UPDATE`);
  const marked = fresh.mark(scene.admin, 'soup', 'keep');
  try {
    await lock.untilWaiting(1);
    // What the twin of a first, cold run does under that lock.
    await server.sql(
      `SET lock_timeout = '5s'; INSERT INTO case_salts VALUES ('${workspaceId}', '${caseId}', 'salt')`,
    );
  } finally {
    await lock.release();
    await marked;
  }
  await fresh.quiet();
  expect(await fresh.counts(scene.admin)).toMatchObject({ counted: 1 });
});

it('acts once on a job delivered twice, at once or later', async () => {
  const forger = await scene.addAnalyst();
  const { workspaceId, caseId } = scene.params;
  await server.stopWorker();
  const id = await scene.send(forger, scene.forgery());
  const deliverAgain = () =>
    server.sql(
      `INSERT INTO outbox_jobs (id, workspace_id, case_id, name, subject_id, created_at)
       VALUES (gen_random_uuid(), $1, $2, 'warden.check', $3, now() - interval '1 minute')`,
      [workspaceId, caseId, id],
    );
  await deliverAgain();
  const lock = await holdLock(server, LAST_WRITE);
  await server.startWorker();
  await lock.untilWaiting(2);
  await lock.release();
  await deliverAgain();
  await expectQuarantinedOnce(forger);
  expect(await scene.verdicts(forger)).toHaveLength(1);
});

it('leaves nothing half done when a worker is killed in mid-quarantine', async () => {
  const forger = await second.admit(await scene.addAnalyst());
  await second.submit(forger);
  await server.stopWorker();
  await scene.send(forger, scene.forgery());
  const lock = await holdLock(server, LAST_WRITE);
  const worker = fork(join(projectRoot, 'dist/apps/cli/src/serve/worker-main.js'));
  try {
    worker.send({ config: server.config, takesJobs: true });
    await lock.untilWaiting(1);
  } finally {
    worker.kill('SIGKILL');
    await once(worker, 'exit');
    await lock.release();
  }
  expect(await scene.isRevoked(forger)).toBe(false);
  expect(await scene.records({ personId: forger.id })).toEqual([]);
  expect(await scene.counts(forger)).toMatchObject({ pending: 1 });
  expect(await second.counts(forger)).toMatchObject({ counted: 1 });

  await server.startWorker();
  await expectQuarantinedOnce(forger);
}, 120_000);

it('revokes at once on HTTP, sockets, tokens and queued jobs, and leaves reading', async () => {
  const { admin, params, hypothesisId } = scene;
  const person = await scene.addAnalyst();
  const [token, socket] = [await server.addToken(person, { scope: 'write' }), await person.socket()];
  await server.stopWorker();
  const queued = await person.api(routes.startRun, { params, body: { hypothesisId } });
  const reason = 'Laptop reported stolen';
  await admin.api(routes.revokeContributor, { params: { ...params, userId: person.id }, body: { reason } });

  await until(() => socket.disconnected);
  for (const caller of [person, token]) {
    const refusal = await refusalOf(scene.mark(caller, 'soup', 'keep'));
    expect(refusal).toMatchObject({ status: 403, detail: expect.stringContaining(reason) });
  }
  await server.startWorker();
  expect(await person.settled(params, queued.id)).toMatchObject({ status: 'failed' });
  expect((await person.api(routes.getAccount)).workspaces[0].revokedReason).toBe(reason);
  expect(await (await person.socket()).emitWithAck('case.join', params)).toMatchObject({ ok: true });
});

it('counts 200 valid runs by one person, on new seeds and rewordings, and caps them', async () => {
  const flooded = await openCase(server, scene.admin);
  const [flooder, other] = [await flooded.addAnalyst(), await flooded.addAnalyst()];
  const words = 'storm night warehouse keys van pier March cash northern second'.split(' ');
  const send = (index) => {
    const question = [harbourQuestion, ...words.filter((_, bit) => (index % 100) & (1 << bit))].join(' ');
    return flooded.send(flooder, flooded.submission({ question, seed: `seed ${index}`, ticks: 2 }));
  };
  const largest = ({ fragments, links }) => Math.max(...[...fragments, ...links].map(([, bias]) => bias));
  await send(0);
  await flooded.quiet();
  const single = largest(await flooded.commons());
  for (let index = 0; index < 200; index += 4)
    await Promise.all([0, 1, 2, 3].map((next) => send(index + next)));
  await flooded.quiet(400_000);
  expect(await flooded.verdicts(flooder)).toEqual(Array(200).fill(['backed', 'counted']));
  expect(await flooded.isRevoked(flooder)).toBe(false);

  const alone = largest(await flooded.commons());
  expect(alone).toBeLessThanOrEqual(2 * single);
  const total = ({ fragments, links }) => [...fragments, ...links].reduce((sum, [, bias]) => sum + bias, 0);
  const before = total(await flooded.commons());
  await flooded.submit(other);
  expect(total(await flooded.commons())).toBeGreaterThan(before);
}, 600_000);
