import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTestDatabase, query } from '../../../test/testing/database';
import { Database } from './database';
import { isOutage } from './outage';

let stored;
let database;
const workspaces = Array.from({ length: 4 }, () => randomUUID());
const [home] = workspaces;

beforeAll(async () => {
  stored = await createTestDatabase();
  await query(stored.ownerUrl, `INSERT INTO workspaces (id, name) SELECT unnest($1::uuid[]), 'Desk'`, [
    workspaces,
  ]);
  database = new Database(stored.appDatabaseUrl, () => undefined);
});

afterAll(async () => {
  await database.close();
  await stored.drop();
});

const addCase = ({ sql }, title) =>
  sql`INSERT INTO cases (id, title, description) VALUES (gen_random_uuid(), ${title}, '')`;
const countOf = async (title) =>
  (await query(stored.ownerUrl, 'SELECT FROM cases WHERE title = $1', [title])).length;

describe.each(['inWorkspace', 'sqlInWorkspace'])('%s', (open) => {
  test('transactions that share connections each see their own workspace, and leave none behind', async () => {
    const turns = Array.from({ length: 60 }, (_, turn) => workspaces[turn % workspaces.length]);
    const seen = await Promise.all(
      turns.map((id, turn) =>
        database[open](id, async ({ sql }) => {
          const rows = await sql`SELECT id FROM workspaces`;
          if (turn % 3 === 0) throw rows;
          return rows;
        }).catch((rows) => rows),
      ),
    );
    expect(seen).toEqual(turns.map((id) => [{ id }]));
    const after = turns.map(() => database.globalSql((sql) => sql`SELECT current_workspace() AS id`));
    expect((await Promise.all(after)).flat()).toEqual(turns.map(() => ({ id: null })));
  });

  test('statements made together run in order, and values stay text', async () => {
    const title = `${open}'); DROP TABLE cases; -- $1`;
    const [before, , after] = await database[open](home, (tenant) => {
      const read = () => tenant.sql`SELECT title FROM cases WHERE title = ${title}`;
      return Promise.all([read(), addCase(tenant, title), read()]);
    });
    expect([before, after]).toEqual([[], [{ title }]]);
  });

  test('a branch that outlives a failure writes nothing, and no effect runs', async () => {
    const effect = jest.fn();
    let late;
    const failing = database[open](home, async (tenant) => {
      tenant.afterCommit(effect);
      await addCase(tenant, 'early');
      late = sleep(30).then(() => addCase(tenant, 'late'));
      await Promise.all([late, tenant.sql`SELECT 1 / ${0}::integer`]);
    });
    await expect(failing).rejects.toThrow(/division by zero/);
    await database[open](home, () => expect(late).rejects.toThrow(/transaction/i));
    expect([await countOf('early'), await countOf('late'), effect.mock.calls.length]).toEqual([0, 0, 0]);
  });

  test('a lost connection is an outage, and the next transaction works', async () => {
    const error = await database[open](
      home,
      ({ sql }) => sql`SELECT pg_terminate_backend(pg_backend_pid())`,
    ).catch((cause) => cause);
    expect(isOutage(error)).toBe(true);
    expect(await database[open](home, ({ sql }) => sql`SELECT 1 AS one`)).toEqual([{ one: 1 }]);
  });
});

test('a swallowed error is never taken for a commit, and spoils no statement that followed it', async () => {
  const follower = ({ sql }) => sql`SELECT 2 AS two`;
  const swallowing = database.sqlInWorkspace(home, (tenant) =>
    Promise.allSettled([tenant.sql`SELECT 1 / ${0}::integer`, follower(tenant), follower(tenant)]),
  );
  await expect(swallowing).rejects.toThrow(/division by zero/);
  expect(await database.sqlInWorkspace(home, follower)).toEqual([{ two: 2 }]);
});
