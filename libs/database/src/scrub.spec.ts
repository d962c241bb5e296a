import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { startPrivatePostgres } from '../../../apps/cli/src/serve/postgres/private-postgres';
import { query } from '../../../test/testing/database';
import { until } from '../../../test/testing/person';
import { prepareDatabase } from './prepare-database';
import { Scrubber } from './scrub';

const dataDirectory = mkdtempSync(join(tmpdir(), 'trails-scrub-'));
const patient = { giveWayForMs: 3600_000 };
let postgres, scrubber;
const sql = (text) => query(postgres.ownerUrl, text);
const request = () => sql('INSERT INTO setup.scrub_requests DEFAULT VALUES');
const filesWith = (word) =>
  readdirSync(dataDirectory, { recursive: true }).filter((name) => {
    const path = join(dataDirectory, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(word);
  });

beforeAll(async () => {
  postgres = await startPrivatePostgres({
    dataDirectory,
    binaries: process.env.TRAILS_POSTGRES_BIN,
    disposable: true,
  });
  await prepareDatabase(postgres.ownerUrl);
  scrubber = new Scrubber(postgres.ownerUrl);
});
afterAll(async () => {
  await postgres.stop();
  rmSync(dataDirectory, { recursive: true, force: true });
});

it('waits for a reader of the deleted rows, and then clears tables, indexes, statistics and the log', async () => {
  await sql(
    `CREATE TABLE notes (text text); CREATE INDEX ON notes (text); INSERT INTO notes VALUES ('zqsecret'), ('zqsecret'); ANALYZE notes`,
  );
  const backup = new Client(postgres.ownerUrl);
  await backup.connect();
  await backup.query('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
  await sql('DELETE FROM notes');
  await request();
  await sql('CHECKPOINT');
  expect(filesWith('zqsecret').length).toBeGreaterThanOrEqual(4);

  const scrubbing = scrubber.advance(patient);
  await until(
    async () =>
      (await sql(`SELECT FROM pg_stat_activity WHERE query LIKE 'SELECT pid FROM pg_stat_activity%'`)).length,
  );
  await backup.end();
  expect(await scrubbing).toBe(true);
  expect(filesWith('zqsecret')).toEqual([]);
});

it('gives way to whoever needs a table that is slow to rewrite, and finishes later', async () => {
  await sql(`CREATE FUNCTION slowly(n integer) RETURNS integer IMMUTABLE LANGUAGE plpgsql AS
      $$ BEGIN IF current_query() LIKE 'VACUUM%' THEN PERFORM pg_sleep(30); END IF; RETURN n; END $$;
    CREATE TABLE large AS SELECT 1 AS n; CREATE INDEX slow ON large (slowly(n))`);
  await request();
  const scrubbing = scrubber.advance(patient);
  await until(async () => (await sql(`SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`)).length);
  await sql(`SET lock_timeout = '5s'; SELECT FROM large`);
  expect([await scrubbing, await scrubber.isDue()]).toEqual([false, true]);

  await sql('DROP INDEX slow');
  expect([await scrubber.advance(patient), await scrubber.isDue()]).toEqual([true, false]);
});
