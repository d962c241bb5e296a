import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { createEmptyDatabase, query } from './testing/database';
import { harbourFiles, harbourQuestion } from './testing/evidence';
import { connect, until } from './testing/person';
import { launch, trails } from './testing/served';
import { startTestServer } from './testing/server';

jest.setTimeout(240_000);
const folder = mkdtempSync(join(tmpdir(), 'trails-backup-'));
const at = (name) => join(folder, name);
let server, analyst, params, run, documents;

beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(analyst);
  documents = await analyst.upload(params, harbourFiles);
  run = await analyst.run(params, { question: harbourQuestion });
  await until(async () => (await server.sql('SELECT FROM outbox_jobs')).length === 0);
  const settings = { DATABASE_URL: server.database.ownerUrl, TRAILS_DATA_DIR: server.config.dataDirectory };
  expect(await trails(['rotate-key'], settings)).toMatchObject({ exitCode: 0 });
  expect(await trails(['backup', at('first')], settings)).toMatchObject({ exitCode: 0 });
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true, force: true });
});

async function expectSameCase(url) {
  const { api } = connect(url, analyst.cookie);
  const documentId = documents.find(({ names }) => names[0] === 'ledger.md').id;
  expect(await api(routes.getRun, { params: { ...params, runId: run.id } })).toEqual(run);
  expect(await (await api(routes.getOriginal, { params: { ...params, documentId } })).text()).toBe(
    harbourFiles['ledger.md'],
  );
  expect(
    (await api(routes.listAuditEntries, { params, query: { action: 'key.rotated' } })).items,
  ).toHaveLength(1);
}

test('a backup moves a server to a private Postgres, and from there, while it runs, to an outside one', async () => {
  const own = { TRAILS_DATA_DIR: at('private') };
  expect(await trails(['restore', at('first')], own)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('verifies'),
  });
  const running = launch(own);
  try {
    await expectSameCase(await running.ready());
    expect(await trails(['backup', at('second')], own)).toMatchObject({ exitCode: 0 });
    expect((await trails(['restore', at('first')], own)).stderr).toContain('in use');
    await expectSameCase(await running.ready());
  } finally {
    await running.interrupt();
  }

  // An owner who is no superuser is bound by row-level security too.
  const target = await createEmptyDatabase();
  await query(target.ownerUrl, `CREATE ROLE ${target.name}_owner LOGIN CREATEROLE PASSWORD 'owner'`);
  await query(target.ownerUrl, `ALTER DATABASE ${target.name} OWNER TO ${target.name}_owner`);
  const url = Object.assign(new URL(target.ownerUrl), {
    username: `${target.name}_owner`,
    password: 'owner',
  });
  const outside = { DATABASE_URL: url.href, TRAILS_DATA_DIR: at('outside') };
  expect(await trails(['restore', at('second')], outside)).toMatchObject({ exitCode: 0 });
  expect(await trails(['backup', at('third')], outside)).toMatchObject({ exitCode: 0 });

  const hashes = (name) => JSON.parse(readFileSync(at(`${name}/backup.json`), 'utf8')).hashes;
  expect(hashes('third')).toEqual(hashes('second'));
  const unforced = `SELECT FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND NOT relforcerowsecurity`;
  expect(await query(target.ownerUrl, unforced)).toEqual([]);
  await target.drop();
});

const editIndex = (change) => (copy) => {
  const path = join(copy, 'backup.json');
  const index = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...index, ...change(index) }));
};

test.each([
  [
    'damaged',
    (copy) => appendFileSync(join(copy, 'tables/runs.gz'), 'x'),
    'tables/runs.gz is missing or damaged',
  ],
  ['newer-format', editIndex(() => ({ version: 2 })), 'newer release'],
  [
    'newer-schema',
    editIndex(({ migrations }) => ({ migrations: [...migrations, '9999_later'] })),
    'newer release',
  ],
])('a %s backup is refused', async (name, damage, message) => {
  cpSync(at('first'), at(name), { recursive: true });
  damage(at(name));
  const target = await createEmptyDatabase();
  const outcome = await trails(['restore', at(name)], {
    DATABASE_URL: target.ownerUrl,
    TRAILS_DATA_DIR: at(`${name}-data`),
  });
  await target.drop();
  expect(outcome).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
});

test('a restore says so when what was backed up had been tampered with', async () => {
  await server.sql(`UPDATE audit_entries SET action = 'session.opened' WHERE sequence = 1`);
  await trails(['backup', at('tampered')], {
    DATABASE_URL: server.database.ownerUrl,
    TRAILS_DATA_DIR: server.config.dataDirectory,
  });
  const target = await createEmptyDatabase();
  const outcome = await trails(['restore', at('tampered')], {
    DATABASE_URL: target.ownerUrl,
    TRAILS_DATA_DIR: at('tampered-data'),
  });
  await target.drop();
  expect(outcome).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Entry 1 has been edited') });
});
