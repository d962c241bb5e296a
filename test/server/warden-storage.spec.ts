import { routes } from '@trails/contracts';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';
import { holdLock, openCase, openScene } from '../testing/warden';

const COLUMNS =
  'workspace_id, case_id, contribution_id, contributor_id, day, scorer, topic, target, target_id, amount, tick';

let server, scene, honest, runId;
beforeAll(async () => {
  server = await startTestServer();
  scene = await openScene(server);
  honest = await scene.addAnalyst();
  runId = await scene.submit(honest);
  await scene.mark(honest, 'berth', 'keep');
  await scene.quiet();
}, 180_000);
afterAll(() => server.close());

const rows = () =>
  server.sql(`SELECT ${COLUMNS} FROM deposits WHERE case_id = $1 ORDER BY ${COLUMNS}`, [scene.params.caseId]);
const oneRow = (where = "target = 'link'") => `id = (SELECT min(id) FROM deposits WHERE ${where})`;
const copyRow = (changes, where?) =>
  `INSERT INTO deposits (${COLUMNS}) SELECT ${COLUMNS.split(', ').map((name) => changes[name] ?? name)} FROM deposits WHERE ${oneRow(where)}`;

describe('rows tampered with in storage', () => {
  it('are not suspected where nobody touched them', async () => {
    await scene.sweep();
    expect(await scene.records()).toEqual([]);
    expect(await honest.api(routes.getCaseSweep, { params: scene.params })).toMatchObject({
      fault: null,
      entryCount: 4,
      rowCount: (await rows()).length,
    });
  });

  it.each([
    ['a row with no receipt', 'unbacked', 1, () => copyRow({ tick: 'NULL' })],
    ['a receipt that never existed', 'unbacked', 1, () => copyRow({ tick: 999 })],
    [
      'an amount off by one',
      'divergent',
      1,
      () => `UPDATE deposits SET amount = amount + 1 WHERE ${oneRow()}`,
    ],
    [
      'the wrong link',
      'divergent',
      1,
      () => `UPDATE deposits SET target_id = target_id || 'x' WHERE ${oneRow()}`,
    ],
    ['a doubled row', 'divergent', 1, () => copyRow({})],
    ['a deleted honest row', 'divergent', 0, () => `DELETE FROM deposits WHERE ${oneRow()}`],
    [
      'every row of a run deleted',
      'divergent',
      0,
      () => `DELETE FROM deposits WHERE contribution_id = '${runId}'`,
    ],
    [
      'a forged mark',
      'unbacked',
      1,
      () => copyRow({ contribution_id: 'gen_random_uuid()', amount: -10_000 }, "scorer = 'analyst'"),
    ],
    [
      'a row under an innocent name',
      'unbacked',
      1,
      () => copyRow({ contribution_id: 'gen_random_uuid()', contributor_id: `'${scene.reviewer.id}'` }),
    ],
  ])('%s: %s, reverted, and nobody is revoked', async (_name, verdict, setAside, statement) => {
    const [before, commons] = [await rows(), await scene.commons()];
    await server.sql(statement());
    expect(await rows()).not.toEqual(before);
    expect(await scene.commons()).toEqual(commons);

    await scene.sweep();
    const record = (await scene.records()).at(-1);
    expect(record).toMatchObject({ kind: 'tampering', verdict, action: 'reverted' });
    expect(record.personId).toBeUndefined();
    expect(record.effects[0].change.after.version).toBe(record.effects[0].change.before.version + 1);
    expect(await rows()).toEqual(before);
    expect(await server.sql('SELECT FROM set_aside_deposits WHERE record_id = $1', [record.id])).toHaveLength(
      setAside,
    );
    expect(await server.sql('SELECT FROM memberships WHERE revoked_reason IS NOT NULL')).toEqual([]);
  });

  it('are acted on once by two sweeps at once', async () => {
    const { admin, params } = scene;
    const [before, records] = [await rows(), await scene.records()];
    await server.sql(`DELETE FROM deposits WHERE ${oneRow()}`);
    const lock = await holdLock(server, `SELECT FROM cases WHERE id = '${params.caseId}' FOR NO KEY UPDATE`);
    for (let sweep = 0; sweep < 2; sweep++)
      await admin.api(routes.startSweep, { params, body: { caseId: params.caseId } });
    await lock.untilWaiting(2);
    await lock.release();
    await scene.quiet();
    expect(await scene.records()).toHaveLength(records.length + 1);
    expect(await rows()).toEqual(before);
  });
});

describe('a damaged chain', () => {
  let other, hostile, clean;
  beforeAll(async () => {
    other = await openCase(server, scene.admin);
    await other.submit(await other.admit(honest));
    clean = await other.commons();
    hostile = await other.addAnalyst();
    await other.mark(hostile, 'soup', 'keep');
    await other.quiet();
    await server.sql('CREATE TABLE public.old_heads AS SELECT * FROM ledger_heads');
    const params = { ...other.params, userId: hostile.id };
    await scene.admin.api(routes.revertContributor, { params, body: { reason: 'Slanted marks' } });
    await other.sweep();
  }, 120_000);

  const inCase = (text) => server.sql(text.replaceAll('THIS_CASE', `case_id = '${other.params.caseId}'`));
  const backUp = () =>
    inCase(`DROP TABLE IF EXISTS entry_backup, head_backup;
      CREATE TABLE entry_backup AS SELECT workspace_id, case_id, sequence, hash, body FROM ledger_entries WHERE THIS_CASE;
      CREATE TABLE head_backup AS SELECT * FROM ledger_heads WHERE THIS_CASE`);
  const restore = () =>
    inCase(`DELETE FROM ledger_entries WHERE THIS_CASE; INSERT INTO ledger_entries SELECT * FROM entry_backup;
      DELETE FROM ledger_heads WHERE THIS_CASE; INSERT INTO ledger_heads SELECT * FROM head_backup`);
  const deleteRevert = "DELETE FROM ledger_entries WHERE THIS_CASE AND kind = 'revert'";
  const rollBack = `${deleteRevert}; DELETE FROM ledger_heads WHERE THIS_CASE;
    INSERT INTO ledger_heads SELECT * FROM old_heads WHERE THIS_CASE`;

  it.each([
    ['a deleted revert', deleteRevert, 'Entry 5 is missing.'],
    [
      'a deleted revert, with the head moved back',
      `${deleteRevert}; UPDATE ledger_heads SET (sequence, hash) =
        (SELECT sequence, hash FROM ledger_entries WHERE THIS_CASE AND sequence = 4) WHERE THIS_CASE`,
      "The head's signature is not valid.",
    ],
    ['a deleted revert, with an old signed head', rollBack, expect.stringContaining('rolled back')],
    [
      'an edited deposit',
      `UPDATE ledger_entries SET body = replace(body, '"amount":10000', '"amount":9999') WHERE THIS_CASE AND sequence = 1`,
      'Entry 1 has been edited.',
    ],
    [
      'an added entry',
      'INSERT INTO ledger_entries SELECT workspace_id, case_id, 6, hash, body FROM entry_backup WHERE sequence = 3',
      'There are entries past the signed head.',
    ],
    ['a deleted head', 'DELETE FROM ledger_heads WHERE THIS_CASE', 'The signed head is missing.'],
    [
      'a deleted chain',
      'DELETE FROM ledger_heads WHERE THIS_CASE; DELETE FROM ledger_entries WHERE THIS_CASE',
      expect.stringContaining('rolled back'),
    ],
  ])('%s: reported once, and the case runs cold until it is restored', async (_name, statement, reason) => {
    const known = (await other.records()).length;
    await backUp();
    await inCase(statement);
    await other.sweep();
    await other.sweep();
    expect((await other.records()).slice(known)).toMatchObject([
      { kind: 'chain-broken', action: 'reported', reason },
    ]);
    expect(await honest.api(routes.getCaseSweep, { params: other.params })).toMatchObject({ fault: reason });
    expect(await other.commons()).toBeUndefined();
    expect(await other.isRevoked(hostile)).toBe(false);

    await restore();
    await other.sweep();
    expect((await other.records()).slice(known + 1)).toMatchObject([{ kind: 'chain-restored' }]);
    expect(await other.commons()).toEqual(clean);
  });

  it('gets its revert back, even where the trace of the last sweep was deleted with it', async () => {
    await inCase(`${rollBack}; DELETE FROM sweeps WHERE THIS_CASE`);
    await other.sweep();
    expect(await other.commons()).toEqual(clean);
  });

  it('is never signed over, and never read, by a server that has not swept it yet', async () => {
    await backUp();
    await inCase("UPDATE ledger_heads SET hash = repeat('1', 64) WHERE THIS_CASE");
    expect(await refusalOf(other.mark(honest, 'soup', 'reject'))).toMatchObject({ status: 409 });
    expect(await other.commons()).toBeUndefined();
    await other.quiet();
    expect((await other.records()).at(-1).kind).toBe('chain-broken');
    await restore();
    await other.sweep();
  });

  it('does not shield a forger, and takes no new work meanwhile', async () => {
    const forger = await other.admit(await scene.addAnalyst());
    const late = await other.addAnalyst();
    await other.mark(forger, 'soup', 'keep');
    await other.quiet();
    await backUp();
    await inCase('DELETE FROM ledger_entries WHERE THIS_CASE AND sequence = 2');
    await other.sweep();
    for (const write of [() => other.submit(late), () => other.mark(forger, 'soup', null)]) {
      expect(await refusalOf(write())).toMatchObject({ status: 409 });
    }
    await scene.submit(forger, scene.forgery());
    expect(await scene.isRevoked(forger)).toBe(true);

    await inCase('INSERT INTO ledger_entries SELECT * FROM entry_backup WHERE sequence = 2');
    await other.sweep();
    expect(await other.counts(forger)).toMatchObject({ counted: 0, reverted: 1 });
    await other.submit(late);
    expect(await other.verdicts(late)).toEqual([['backed', 'counted']]);
  });
});

it.each(['ledger_entries', 'warden_records', 'sign_offs', 'set_aside_deposits'])(
  'lets the application add to %s, and never change or delete',
  async (table) => {
    const grants = await server.sql(
      "SELECT privilege_type AS name FROM information_schema.role_table_grants WHERE table_name = $1 AND grantee LIKE '%\\_app'",
      [table],
    );
    expect(grants.map(({ name }) => name).sort()).toEqual(['INSERT', 'SELECT']);
  },
);
