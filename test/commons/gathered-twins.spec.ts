import { routes } from '@trails/contracts';
import { harbourQuestion } from '../testing/evidence';
import { until } from '../testing/person';
import { startTestServer } from '../testing/server';
import { openScene } from '../testing/warden';

let server, scene;
beforeAll(async () => {
  server = await startTestServer();
  scene = await openScene(server);
}, 180_000);
afterAll(() => server.close());

/** Finished runs whose twins are all held back, as on a busy server. */
async function runWithTwinsHeld(authors) {
  const { workspaceId, caseId } = scene.params;
  await server.sql(`CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
    CREATE TRIGGER skip BEFORE INSERT ON outbox_jobs FOR EACH ROW WHEN (NEW.name = 'run.twin') EXECUTE FUNCTION skip()`);
  const runIds = [];
  for (const author of authors)
    runIds.push((await author.run(scene.params, { question: harbourQuestion })).id);
  await server.sql('DROP FUNCTION skip CASCADE');
  return async () => {
    await server.sql(
      `INSERT INTO outbox_jobs (id, workspace_id, case_id, name, subject_id, created_at)
       SELECT gen_random_uuid(), $1, $2, 'run.twin', unnest($3::text[]), now() - interval '1 minute'`,
      [workspaceId, caseId, runIds],
    );
    await until(async () => (await server.sql('SELECT FROM outbox_jobs')).length === 0);
  };
}

const changesAnnounced = async () =>
  (await server.sql("SELECT FROM case_events WHERE type = 'commons.changed'")).length;
const backed = (count) => Array(count).fill(['backed', 'counted']);

it('contributes and checks the twins of a case together, each of them once', async () => {
  const [first, second] = [await scene.addAnalyst(), await scene.addAnalyst()];
  const release = await runWithTwinsHeld([first, second, first, second, first, second, first, second]);
  const before = await changesAnnounced();
  await release();
  expect((await changesAnnounced()) - before).toBeLessThanOrEqual(2);
  await release();
  expect([await scene.verdicts(first), await scene.verdicts(second)]).toEqual([backed(4), backed(4)]);
  await scene.sweep();
  expect(await scene.records()).toEqual([]);
});

it('leaves out only the twins of an author who was revoked meanwhile', async () => {
  const [honest, revoked] = [await scene.addAnalyst(), await scene.addAnalyst()];
  const release = await runWithTwinsHeld([
    honest,
    revoked,
    honest,
    revoked,
    honest,
    revoked,
    honest,
    revoked,
  ]);
  const params = { ...scene.params, userId: revoked.id };
  await scene.admin.api(routes.revokeContributor, { params, body: { reason: 'Left the team.' } });
  await release();
  expect([await scene.verdicts(honest), await scene.verdicts(revoked)]).toEqual([backed(4), []]);
});
