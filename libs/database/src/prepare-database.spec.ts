import { createPostgresBackend, Queue, setDefaultBackendFactory, Worker } from 'bullmq';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createEmptyDatabase, query } from '../../../test/testing/database';
import { prepareDatabase } from './prepare-database';
import { queueSchema } from './prepare/queue-schema';

let database;
let migrations;

beforeEach(async () => {
  database = await createEmptyDatabase();
  migrations = mkdtempSync(join(tmpdir(), 'trails-migrations-'));
  addMigration('0002_notes', 'CREATE TABLE notes (text text)');
});

afterEach(async () => {
  await database.drop();
  rmSync(migrations, { recursive: true });
});

function addMigration(name, sql) {
  mkdirSync(join(migrations, name));
  writeFileSync(join(migrations, name, 'migration.sql'), sql);
}

const prepare = (url = database.ownerUrl) => prepareDatabase(url, migrations);
const tables = async () =>
  (await query(database.ownerUrl, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`))
    .map((row) => row.tablename)
    .sort();

async function createOwner(attributes) {
  const url = new URL(database.ownerUrl);
  url.username = `${database.name}_owner`;
  url.password = 'owner';
  await query(database.ownerUrl, `CREATE ROLE ${url.username} LOGIN PASSWORD 'owner' ${attributes}`);
  await query(database.ownerUrl, `ALTER DATABASE ${database.name} OWNER TO ${url.username}`);
  return url.href;
}

it('gives servers that start together the same working roles', async () => {
  const [first, ...others] = await Promise.all([prepare(), prepare(), prepare()]);
  expect(others).toEqual([first, first]);
  expect(await query(first.appDatabaseUrl, 'SELECT user')).toEqual([{ user: `${database.name}_app` }]);
});

it('applies a lower number that arrives after a higher one', async () => {
  await prepare();
  addMigration('0001_late', 'CREATE TABLE late ()');
  await prepare();
  expect(await tables()).toEqual(['late', 'notes']);
});

it('applies nothing when one migration fails, and names it', async () => {
  addMigration('0003_broken', 'CREATE TABLE half (); SELECT missing');
  await expect(prepare()).rejects.toThrow(/0003_broken.*"missing"/s);
  expect(await tables()).toEqual([]);
});

it('refuses a database from a newer release', async () => {
  await prepare();
  rmSync(join(migrations, '0002_notes'), { recursive: true });
  await expect(prepare()).rejects.toThrow(/newer release.*0002_notes/);
});

it('keeps each role to its own tables, under an owner who is no superuser', async () => {
  const ownerUrl = await createOwner('CREATEROLE');
  await prepare(ownerUrl);
  const { appDatabaseUrl, queueDatabaseUrl } = await prepare(ownerUrl);
  for (const [url, sql] of [
    [appDatabaseUrl, 'SELECT FROM setup.roles'],
    [appDatabaseUrl, 'SELECT FROM queue.job'],
    [appDatabaseUrl, 'CREATE TEMPORARY TABLE notes ()'],
    [appDatabaseUrl, `ALTER ROLE ${database.name}_app BYPASSRLS`],
    [queueDatabaseUrl, 'SELECT FROM setup.roles'],
    [queueDatabaseUrl, 'SELECT FROM public.notes'],
    [queueDatabaseUrl, `CREATE SCHEMA ${database.name}_app`],
  ]) {
    await expect(query(url, sql)).rejects.toMatchObject({ code: '42501' });
  }
  expect(await query(queueDatabaseUrl, 'SELECT FROM job')).toEqual([]);
});

it('says so when the owner cannot create roles', async () => {
  await expect(prepare(await createOwner(''))).rejects.toThrow(/permission denied to create role/);
});

it('refuses a role that could bypass row-level security', async () => {
  await query(database.ownerUrl, `CREATE ROLE ${database.name}_app BYPASSRLS`);
  await expect(prepare()).rejects.toThrow(/could bypass row-level security/);
});

it("lets BullMQ run a job under the queue's role", async () => {
  setDefaultBackendFactory(createPostgresBackend);
  const connection = { connectionString: (await prepare()).queueDatabaseUrl, schema: queueSchema };
  const queue = new Queue('doubling', { connection });
  const worker = new Worker('doubling', async (job) => job.data.value * 2, { connection });
  const completed = new Promise((resolve) => worker.once('completed', (job, result) => resolve(result)));
  await queue.addBulk([{ name: 'double', data: { value: 21 } }]);
  expect(await completed).toBe(42);
  await worker.close();
  await queue.close();
});
