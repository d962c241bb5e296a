import { routes } from '@trails/contracts';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';
import { openCase, openScene } from '../testing/warden';

let mockBuild = 'first build';
jest.mock('@trails/features/engine-build/engine-build', () => ({ engineBuild: () => mockBuild }));

let server, scene, honest;
beforeAll(async () => {
  server = await startTestServer();
  scene = await openScene(server);
  honest = await scene.addAnalyst();
  await scene.submit(honest);
  await scene.mark(honest, 'berth', 'keep');
  await scene.quiet();
}, 180_000);
afterAll(() => server.close());

const linkOf = ({ deposits }) => deposits.find(({ target }) => target === 'link');

describe('a forged submission', () => {
  const otherRun = () => scene.submission({ question: 'Who drives for Brandt Haulage?' });
  it.each([
    ['a deposit with no receipt', 'unbacked', 'no-receipt', 1, (body) => void (body.deposits[0].tick = null)],
    ['a receipt that never existed', 'unbacked', 'no-receipt', 1, (body) => void (body.deposits[0].tick = 7)],
    [
      'an amount off by one',
      'divergent',
      'deposits-differ',
      1,
      (body) => void (body.deposits[0].amount -= 1),
    ],
    [
      'the wrong link',
      'divergent',
      'deposits-differ',
      2,
      (body) =>
        void (linkOf(body).id = `${scene.fragmentId('soup')}~${scene.fragmentId('berth')}~shared-name`),
    ],
    [
      'a doubled deposit',
      'divergent',
      'deposits-differ',
      1,
      (body) => void body.deposits.push(body.deposits[0]),
    ],
    ['a missing deposit', 'divergent', 'deposits-differ', 1, (body) => void body.deposits.pop()],
    [
      'a deposit shaped like a mark',
      'unbacked',
      'no-receipt',
      1,
      (body) =>
        void body.deposits.push({
          target: 'fragment',
          id: scene.fragmentId('soup'),
          amount: -10_000,
          tick: null,
        }),
    ],
    [
      'forged receipts that agree with forged deposits',
      'divergent',
      'receipts-differ',
      expect.any(Number),
      (body) => ({ ...body, receipts: otherRun().receipts, deposits: otherRun().deposits }),
    ],
    [
      'parameters of its own behind the default manifest',
      'divergent',
      'receipts-differ',
      expect.any(Number),
      (body) => ({ ...scene.submission({}, { stepCost: 1 }), manifest: body.manifest }),
    ],
  ])('with %s is %s, and reverted+revoked', async (_name, verdict, cause, count, forge) => {
    const [forger, before] = [await scene.addAnalyst(), await scene.commons()];
    await scene.mark(forger, 'soup', 'keep');
    await scene.quiet();
    expect(await scene.commons()).not.toEqual(before);

    const body = scene.submission();
    await scene.submit(forger, forge(body) ?? body);
    expect(await scene.records({ personId: forger.id })).toMatchObject([
      { kind: 'quarantine', verdict, cause, count, action: 'reverted+revoked' },
    ]);
    expect(await scene.counts(forger)).toMatchObject({ counted: 0, reverted: 1, quarantined: 1 });
    expect(await scene.commons()).toEqual(before);
    expect(await refusalOf(scene.mark(forger, 'soup', 'reject'))).toMatchObject({ status: 403 });
    expect(await scene.isRevoked(honest)).toBe(false);
  });

  it("reverts its author's work in every case, in one record", async () => {
    const [forger, second] = [await scene.addAnalyst(), await openCase(server, scene.admin)];
    await second.submit(await second.admit(forger));
    expect(await second.commons()).toBeDefined();
    await scene.submit(forger, scene.forgery());
    const [{ effects }] = await second.records();
    expect(effects.map(({ caseId }) => caseId).sort()).toEqual(
      [scene.params.caseId, second.params.caseId].sort(),
    );
    expect(await second.commons()).toBeUndefined();
  });
});

describe('an honest person is never punished', () => {
  it('for the same run as someone else', async () => {
    const twins = [await scene.addAnalyst(), await scene.addAnalyst()];
    for (const person of twins) await scene.submit(person, scene.submission());
    for (const person of twins) {
      expect(await scene.verdicts(person)).toEqual([['backed', 'counted']]);
      expect(await scene.isRevoked(person)).toBe(false);
    }
  });

  it.each([
    ['parameters', () => scene.submission({}, { stepCost: 1 })],
    [
      'scores',
      () => {
        const body = scene.submission();
        const judgements = {
          scorer: 'local',
          relevance: [[scene.fragmentId('soup'), 10_000]],
          stances: [],
          links: [],
        };
        return { ...body, manifest: { ...body.manifest, judgements } };
      },
    ],
  ])('for declaring %s of their own: it is refused, and gets no verdict', async (word, make) => {
    const person = await scene.addAnalyst();
    expect(await refusalOf(scene.send(person, make()))).toMatchObject({
      status: 422,
      detail: expect.stringContaining(word),
    });
    expect(Object.values(await scene.counts(person))).toEqual([0, 0, 0, 0, 0]);
    expect(await scene.isRevoked(person)).toBe(false);
  });

  /** Submits while no worker runs, lets `meanwhile` happen, and starts a server that has cached nothing. */
  async function reportedAfter(meanwhile, where = scene) {
    const person = await where.addAnalyst();
    await server.stopWorker();
    await meanwhile(await where.send(person, where.submission()));
    await server.startWorker();
    await where.quiet();
    expect(await where.verdicts(person)).toEqual([['unverifiable', 'reported']]);
    expect(await where.counts(person)).toMatchObject({ counted: 0, unverifiable: 1 });
    expect(await where.isRevoked(person)).toBe(false);
    return (await where.records({ personId: person.id }))[0].cause;
  }

  it('for a score set edited in storage', async () => {
    const judgements = {
      scorer: 'local',
      relevance: [[scene.fragmentId('soup'), 10_000]],
      stances: [],
      links: [],
    };
    const edit = (id) =>
      server.sql('UPDATE cold_runs SET manifest = (manifest::jsonb || $2)::json WHERE id = $1', [
        id,
        { judgements },
      ]);
    expect(await reportedAfter(edit)).toBe('run-altered');
    const { items } = await scene.reviewer.api(routes.listNotices, { params: scene.params });
    expect(items[0].kind).toBe('unverifiable');
  });

  it('for evidence swapped in storage', async () => {
    const other = await openCase(server, scene.admin);
    const drop = () =>
      server.sql('UPDATE documents SET added_in = 99 WHERE case_id = $1 AND id = $2', [
        other.params.caseId,
        other.fragmentId('soup').split('-')[0],
      ]);
    expect(await reportedAfter(drop, other)).toBe('evidence-altered');
  });

  it('for a pruned run, and pruning spares what is in quarantine', async () => {
    const { admin, params } = scene;
    await scene.submit(await scene.addAnalyst(), scene.forgery());
    const before = await scene.commons();
    const prune = async () => {
      const query = { before: new Date(Date.now() + 1000).toISOString() };
      const preview = await admin.api(routes.previewPruning, { params, query });
      const record = await admin.api(routes.pruneRuns, { params, body: { ...query, reason: 'Old' } });
      expect(record).toMatchObject({ action: 'pruned', count: preview.runs });
      const kept = await server.sql('SELECT id FROM cold_runs WHERE case_id = $1 AND receipts IS NOT NULL', [
        params.caseId,
      ]);
      const quarantined = (await scene.records()).filter(
        (row) => row.kind === 'quarantine' && row.caseId === params.caseId,
      );
      expect(kept.map(({ id }) => id).sort()).toEqual(quarantined.map((row) => row.contribution.id).sort());
      expect(preview.keptInQuarantine).toBe(kept.length);
    };
    expect(await reportedAfter(prune)).toBe('run-missing');
    await scene.sweep();
    expect(await scene.commons()).toEqual(before);
  });

  it('for an older engine: checked runs are left alone, and an unchecked one is only reported', async () => {
    const [before, records] = [await scene.commons(), await scene.records()];
    expect(await reportedAfter(() => (mockBuild = 'second build'))).toBe('engine-changed');
    await scene.sweep();
    expect(await scene.records()).toHaveLength(records.length + 1);
    expect(await scene.counts(honest)).toMatchObject({ counted: 2, unverifiable: 0 });
    expect(await scene.commons()).toEqual(before);
  });
});
