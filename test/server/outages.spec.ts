import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { keyFilePath } from '@trails/features/signing';
import { until } from '../testing/person';
import { builtCommand, launch, trails } from '../testing/served';
import { PASSWORD, startTestServer } from '../testing/server';
import { holdLock } from '../testing/warden';

let server, analyst, params, settings;
beforeAll(async () => {
  server = await startTestServer({ TRAILS_SWEEP_SECONDS: 1, LOG_LEVEL: 'silent' });
  analyst = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(analyst);
  await analyst.upload(params, { 'memo.txt': 'Orla Quill signed out the crate.' });
  settings = { DATABASE_URL: server.database.ownerUrl, TRAILS_DATA_DIR: server.config.dataDirectory };
});
afterAll(() => server.close());

const health = () => fetch(`${server.url}/api/health`);

test('without its key file the server is not ready, and says which file', async () => {
  const path = keyFilePath(server.config);
  renameSync(path, `${path}.away`);
  try {
    const named = { status: 503, detail: expect.stringContaining('signing-keys.json') };
    expect(await (await health()).json()).toMatchObject(named);
    const signingIn = server
      .visitor()
      .api(routes.signIn, { body: { email: analyst.email, password: PASSWORD } });
    await expect(signingIn).rejects.toMatchObject({ problem: named });
    expect(await trails(['rotate-key'], settings)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(path),
    });
  } finally {
    renameSync(`${path}.away`, path);
  }
  expect((await health()).status).toBe(200);
});

test('an interrupted backup leaves no evidence behind, and removes what a killed one left', async () => {
  const parent = join(server.config.dataDirectory, 'backups');
  for (const part of ['tables', 'files'])
    mkdirSync(join(parent, 'killed.partial-4194304-abc123', part), { recursive: true });
  mkdirSync(join(parent, 'theirs.partial-abc123'));
  const lock = await holdLock(server, 'LOCK TABLE webhooks');
  const backup = launch(settings, [process.execPath, builtCommand, 'backup', join(parent, 'today')]);
  await until(() => readdirSync(parent).some((name) => existsSync(join(parent, name, 'tables/webhooks.gz'))));
  expect(await backup.interrupt()).toBe(1);
  await lock.release();
  expect(readdirSync(parent)).toEqual(['theirs.partial-abc123']);
});

test('sweeps and held jobs resume once a clock that ran two days fast is put right', async () => {
  await server.stopWorker();
  const now = Date.now;
  const fast = jest.spyOn(Date, 'now').mockImplementation(() => now() + 2 * 86_400_000);
  await server.startWorker();
  await server.sql('DELETE FROM sweeps');
  await until(async () => (await server.sql('SELECT FROM sweeps')).length > 0);
  await server.stopWorker();
  fast.mockRestore();
  await server.sql(`UPDATE sweeps SET swept_at = now() + interval '2 days'`);
  expect(await analyst.api(routes.getCaseSweep, { params })).toMatchObject({ overdue: true });
  await server.sql('DELETE FROM outbox_jobs');
  await server.sql(
    `INSERT INTO outbox_jobs (id, workspace_id, case_id, name, subject_id, created_at)
     VALUES (gen_random_uuid(), $1, $2, 'files.move', 'held', now() + interval '2 days')`,
    [params.workspaceId, params.caseId],
  );

  await server.startWorker();
  await until(async () => !(await analyst.api(routes.getCaseSweep, { params })).overdue);
  await until(
    async () => (await server.sql(`SELECT FROM outbox_jobs WHERE subject_id = 'held'`)).length === 0,
  );
});

test('when open connections go silent, health says so and the server recovers', async () => {
  const target = new URL(server.config.appDatabaseUrl);
  const folder = target.searchParams.get('host');
  const port = Number(target.port || target.searchParams.get('port') || 5432);
  const sockets = [];
  const relay = createServer((near) => {
    const far = folder ? connect(join(folder, `.s.PGSQL.${port}`)) : connect(port, target.hostname);
    for (const socket of [near, far]) sockets.push(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  for (const name of ['appDatabaseUrl', 'queueDatabaseUrl']) {
    const { pathname, searchParams } = new URL(server.config[name]);
    server.config[name] =
      `postgresql://${searchParams.get('user')}:${searchParams.get('password')}@127.0.0.1:${(relay.address() as any).port}${pathname}`;
  }
  await server.restart();
  await analyst.run(params, { question: 'Who signed out the crate?' });

  // Postgres ends the sessions, as an old primary does, and the server is told nothing.
  sockets
    .splice(0)
    .forEach((socket, at) => (at % 2 ? socket.unpipe().destroy() : socket.unpipe().resume().unref()));
  expect((await health()).status).toBe(503);
  expect((await health()).status).toBe(200);
  expect(await analyst.run(params, { question: 'Who is Orla Quill?' })).toMatchObject({ status: 'finished' });
  relay.unref();
});
