import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTestDatabase, query } from '../../../test/testing/database';
import { Database } from './database';
import { isOutage } from './outage';
import { column } from './transaction';

let stored;
let database;
const workspaces = Array.from({ length: 4 }, () => randomUUID());
const [home] = workspaces;

beforeAll(async () => {
  stored = await createTestDatabase();
  await query(stored.ownerUrl, `INSERT INTO workspaces (id, name) SELECT unnest($1::uuid[]), 'Desk'`, [
    workspaces,
  ]);
  database = new Database(stored.appDatabaseUrl);
});

afterAll(async () => {
  await database.close();
  await stored.drop();
});

const addCase = ({ db }, title) => db.case.create({ data: { title, description: '' } });
const countOf = async (title) =>
  (await query(stored.ownerUrl, 'SELECT FROM cases WHERE title = $1', [title])).length;

test('transactions that share connections each see their own workspace, and leave none behind', async () => {
  const turns = Array.from({ length: 60 }, (_, turn) => workspaces[turn % workspaces.length]);
  const seen = await Promise.all(
    turns.map((id, turn) =>
      database
        .inWorkspace(id, async ({ db }) => {
          const rows = await db.workspace.findMany({ select: { id: true } });
          if (turn % 3 === 0) throw rows;
          return rows;
        })
        .catch((rows) => rows),
    ),
  );
  expect(seen).toEqual(turns.map((id) => [{ id }]));
  const after = turns.map(() =>
    database.outside((tx) => tx.rows({ id: column.textOrNull })`SELECT current_workspace() AS id`),
  );
  expect((await Promise.all(after)).flat()).toEqual(turns.map(() => ({ id: null })));
});

test('values stay text, and rows of another shape are refused', async () => {
  const title = `'); DROP TABLE cases; -- $1`;
  expect(
    await database.outside((tx) => tx.rows({ title: column.text })`SELECT ${title}::text AS title`),
  ).toEqual([{ title }]);
  await expect(database.outside((tx) => tx.rows({ title: column.text })`SELECT 1 AS title`)).rejects.toThrow(
    'expected string',
  );
});

test('a branch that outlives a failure writes nothing, and no effect runs', async () => {
  const effect = jest.fn();
  let late;
  const failing = database.inWorkspace(home, async (tx) => {
    tx.afterCommit(effect);
    await addCase(tx, 'early');
    late = sleep(30).then(() => addCase(tx, 'late'));
    await Promise.all([late, tx.db.$executeRaw`SELECT 1 / ${0}::integer`]);
  });
  await expect(failing).rejects.toThrow(/division by zero/);
  await database.inWorkspace(home, () => expect(late).rejects.toThrow(/transaction/i));
  expect([await countOf('early'), await countOf('late'), effect.mock.calls.length]).toEqual([0, 0, 0]);
});

test('a lost connection is an outage, and the next transaction works', async () => {
  const error = await database
    .inWorkspace(home, ({ db }) => db.$executeRaw`SELECT pg_terminate_backend(pg_backend_pid())`)
    .catch((cause) => cause);
  expect(isOutage(error)).toBe(true);
  expect(await database.inWorkspace(home, ({ db }) => db.workspace.count())).toBe(1);
});

test("a case's lock is held only by a transaction that was opened with it", async () => {
  const { id: caseId } = await database.inWorkspace(home, (tx) => addCase(tx, 'locked'));
  const change = async (tx) => tx.requireLock(caseId);
  await database.inCase({ workspaceId: home, caseId }, change);
  await expect(database.inWorkspace(home, change)).rejects.toThrow('without its lock');
  await expect(database.inCase({ workspaceId: workspaces[1], caseId }, change)).rejects.toThrow(
    'No such case',
  );
});

test("those who wait for one case's lock leave connections for other workspaces", async () => {
  const { id: caseId } = await database.inWorkspace(home, (tx) => addCase(tx, 'busy'));
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const waiting = Array.from({ length: 30 }, () =>
    database.inCase({ workspaceId: home, caseId }, () => released),
  );
  await sleep(100);
  const answer = await Promise.race([
    database.inWorkspace(workspaces[1], ({ db }) => db.workspace.count()),
    sleep(10_000, 'starved', { ref: false }),
  ]);
  release();
  await Promise.all(waiting);
  expect(answer).toBe(1);
});
