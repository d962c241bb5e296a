import { randomUUID } from 'node:crypto';
import { createTestDatabase, query } from '../../../test/testing/database';
import { inline } from './binary-rows';
import { Database } from './database';
import { isOutage } from './outage';

let stored, database;
const [home, other] = [randomUUID(), randomUUID()];

beforeAll(async () => {
  stored = await createTestDatabase();
  await query(stored.ownerUrl, `INSERT INTO workspaces (id, name) VALUES ($1, 'Home'), ($2, 'Other')`, [
    home,
    other,
  ]);
  database = new Database(stored.appDatabaseUrl);
});

afterAll(async () => {
  await database.close();
  await stored.drop();
});

async function rowsOf(select, workspaceId = home) {
  const rows: string[][] = [];
  await database.streamRows(workspaceId, select, (fields) =>
    rows.push(fields.map((each) => Buffer.concat(each).toString('latin1'))),
  );
  return rows;
}

test('bytes arrive as they are, whether none or more than a packet holds', async () => {
  const rows = await rowsOf(
    inline`SELECT decode(repeat('00ff', n), 'hex'), 'x' FROM unnest('{0,200000,1}'::int[]) n`,
  );
  expect(rows).toEqual([0, 200_000, 1].map((count) => ['\0\xff'.repeat(count), 'x']));
  expect(await rowsOf(inline`SELECT 'x' WHERE false`)).toEqual([]);
});

test('only the workspace is seen, and values stay text', async () => {
  const text = String.raw`\') TO STDOUT; -- $1`;
  expect(await rowsOf(inline`SELECT name, ${text} FROM workspaces`, other)).toEqual([['Other', text]]);
});

test('a failure on either side is thrown, and the connection serves again', async () => {
  const refuse = () => {
    throw new Error('Not wanted.');
  };
  await expect(database.streamRows(home, inline`SELECT generate_series(1, 9)`, refuse)).rejects.toThrow(
    'Not wanted.',
  );
  await expect(rowsOf(inline`SELECT 1 / n FROM generate_series(5, 0, -1) n`)).rejects.toThrow(
    'division by zero',
  );
  const lost = await rowsOf(inline`SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(1)::text`).catch(
    (error) => error,
  );
  expect(isOutage(lost)).toBe(true);
  expect(await rowsOf(inline`SELECT name FROM workspaces`)).toEqual([['Home']]);
});
