// What release 0.1.0 wrote for one fictional case. The fixtures are never regenerated, and the backup's
// signing key has signed nothing else. Its worker was stopped first, so the backup holds waiting work too:
// an upload, three runs, a mark and a submission.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { harbourQuestion } from '../testing/evidence';
import { refusalOf } from '../testing/person';
import { trails } from '../testing/served';
import { serveBackup } from './testing/restored';

jest.setTimeout(300_000);
const fixture = (name) => join(__dirname, 'fixtures/0.1.0', name);
const stored = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));
const { params, runs, people } = stored;
const of = (run, more = {}) => ({ params: { ...params, runId: run.id, ...more } });

describe('the backup', () => {
  let server, ada;
  const list = async (route, query = {}) => (await ada.api(route, { params, query })).items;

  beforeAll(async () => {
    server = await serveBackup(fixture('backup'));
    ada = await server.signIn('ada@example.com');
    await server.quiet();
  });
  afterAll(() => server.close());

  it('keeps every document in its state, and reads the one that was waiting', async () => {
    const documents = await list(routes.listDocuments);
    const named = (status) => documents.filter((one) => one.status === status).flatMap(({ names }) => names);

    expect(named('ready')).toHaveLength(13);
    expect(named('ready')).toEqual(expect.arrayContaining(['late.txt', 'berth.eml/receipt.txt']));
    expect([named('withdrawn'), named('failed')]).toEqual([['rumour.txt'], ['damaged.pdf']]);
    expect(documents.find(({ names }) => names[0] === 'manifest.txt')).toMatchObject({
      date: '2024-03-14',
      source: 'Warehouse office',
      reliability: 0.9,
    });
  });

  it('keeps every fragment under its id', async () => {
    for (const [fragmentId, text] of Object.entries(stored.fragments)) {
      const request = { params: { ...params, fragmentId } };
      expect((await ada.api(routes.getFragment, request)).fragment.text).toBe(text);
      expect((await ada.api(routes.getFragmentSource, request)).quotation).toBe(text);
    }
  });

  it('keeps corrections, marks, comments and the conclusion', async () => {
    expect(await list(routes.listEdits)).toHaveLength(6);
    expect(await list(routes.listMarks)).toHaveLength(7);
    expect(await list(routes.listComments)).toHaveLength(3);
    expect((await ada.api(routes.getConclusion, of(runs.warm))).text).toContain('Orla Quill took the crate');
  });

  it.each(['cold', 'warm', 'whatIf', 'paused'])('opens and replays the run "%s"', async (name) => {
    const { tick, hash, corridor } = runs[name];
    const run = await ada.api(routes.getRun, of(runs[name]));

    expect(run).toMatchObject({ tick, hash });
    expect(run.result.corridors[0].steps.map(({ fragmentId }) => fragmentId)).toEqual(corridor);
    for (const { id, text } of run.fragments) expect(text).toBe(stored.fragments[id]);
    expect((await ada.api(routes.replayRun, of(run, { tick }))).ticks.at(-1).hash).toBe(hash);
  });

  it.each(['paused', 'stepping', 'queued', 'queuedWhatIf'])(
    'ends the open run "%s" where it was',
    async (name) => {
      const { tick, hash } = runs[name];
      expect(await ada.api(routes.getRun, of(runs[name]))).toMatchObject({
        status: 'cancelled',
        outdated: true,
        failure: expect.stringMatching(/upgraded.*new run/),
        tick,
        hash,
      });
    },
  );

  it.each([
    ['stepRun', 'paused', {}],
    ['finishRun', 'paused', undefined],
    ['startWhatIf', 'warm', { suppressed: runs.warm.corridor.slice(0, 1) }],
    ['suppressSource', 'warm', { source: 'Warehouse office' }],
    ['startColdRun', 'warm', undefined],
    ['getRobustness', 'warm', undefined],
    ['getBaselines', 'warm', undefined],
  ])('answers %s with what an old run can do', async (route, name, body) => {
    expect(await refusalOf(ada.api(routes[route], { ...of(runs[name]), body }))).toMatchObject({
      status: 409,
      detail: expect.stringMatching(/engine version 1.*replayed and exported.*Start a new run/),
    });
  });

  it('checks the chain of an old run, and finds a change to it', async () => {
    expect(await ada.api(routes.verifyRun, of(runs.cold))).toMatchObject({
      outcome: 'unverifiable',
      reason: expect.stringMatching(/^Its receipts lead.*engine version 1.*A new run/),
    });
    await server.sql('UPDATE runs SET receipts = set_byte(receipts, 20, 77) WHERE id = $1', [runs.cold.id]);
    expect((await ada.api(routes.verifyRun, of(runs.cold))).outcome).toBe('different');
  });

  it("exports the bundle that the release did, but for the format's version", async () => {
    const bundle = await ada.api(routes.downloadBundle, of(runs.warm));
    const withoutDigest = (text) => text.replace(/\{"sha256":.*/, '');
    const released = readFileSync(fixture('run.bundle.jsonl'), 'utf8');
    expect(withoutDigest(await bundle.text())).toBe(
      withoutDigest(released.replace('"version":1', '"version":2')),
    );
  });

  it("makes a new run of an old one's request, which can be checked in full", async () => {
    const { request } = await ada.api(routes.getRun, of(runs.whatIf));
    const run = await ada.run(params, request);
    expect(run).toMatchObject({ status: 'finished', outdated: false, request });
    expect((await ada.api(routes.verifyRun, of(run))).outcome).toBe('same');
  });

  it('neither counts nor punishes a run that was submitted before the upgrade, or is after it', async () => {
    const bo = await server.signIn('bo@example.com');
    const body = JSON.parse(readFileSync(fixture('submission.jsonl'), 'utf8'));
    expect(await refusalOf(bo.api(routes.submitRun, { params, body }))).toMatchObject({
      status: 422,
      detail: expect.stringMatching(/another engine version.*Nothing was recorded/),
    });
    expect(await list(routes.listWardenRecords, { verdict: 'unverifiable' })).toMatchObject([
      { personId: people.bo, action: 'reported', cause: 'engine-changed' },
    ]);
    expect((await list(routes.listSubmissions)).map(({ status }) => status)).toEqual([
      'unverifiable',
      'quarantined',
      'counted',
    ]);
  });

  it('exports a finding', async () => {
    const report = await ada.api(routes.exportFinding, { ...of(runs.warm), body: { format: 'html' } });
    expect(await report.text()).toMatch(/Orla Quill took the crate.*signed out of the warehouse/s);
  });

  it('keeps the quarantine, and revokes nobody else', async () => {
    await ada.api(routes.startSweep, { params, body: { caseId: params.caseId } });
    await server.quiet();

    expect(await list(routes.listWardenRecords, { verdict: 'divergent' })).toMatchObject([
      { personId: people.cy, action: 'reverted+revoked', intact: true, signOffCount: 1 },
    ]);
    expect(await server.sql('SELECT user_id FROM memberships WHERE revoked_reason IS NOT NULL')).toEqual([
      { user_id: people.cy },
    ]);
  });

  it('warms a new run with the old runs and marks', async () => {
    const run = await ada.run(params, { hypothesisId: stored.hypothesisId });
    const { state, sources } = await ada.api(routes.getRunCommons, of(run));

    expect([run.status, state]).toEqual(['finished', 'warm']);
    expect(sources.filter(({ kind }) => kind === 'mark')).toHaveLength(7);
    expect(sources.filter(({ kind }) => kind === 'run').map(({ contributor }) => contributor.name)).toContain(
      'Bo',
    );
  });

  it('reads the old documents again, with marks, comments and links still on their text', async () => {
    const textOf = async (fragmentId) =>
      (await ada.api(routes.getFragment, { params: { ...params, fragmentId } })).fragment;
    expect(await list(routes.listDocuments, { outdated: 'true' })).toHaveLength(13);
    expect(await ada.api(routes.rereadOutdated, { params })).toEqual({ documentCount: 13 });
    await server.quiet();
    expect(await ada.api(routes.getCase, { params })).toMatchObject({
      outdatedDocumentCount: 0,
      documentCounts: { ready: 13, failed: 1 },
    });

    const marks = (await list(routes.listMarks)).filter(({ target }) => target === 'fragment');
    const comments = (await list(routes.listComments)).flatMap(({ target }) => target.fragmentId ?? []);
    const { edit } = (await list(routes.listEdits)).find((each) => each.edit.kind === 'draw-link');
    const fragments = await Promise.all(
      [...marks.map(({ targetId }) => targetId), ...comments, edit.from].map(textOf),
    );
    expect(fragments.map(({ text, superseded }) => superseded ?? text)).toEqual(
      [
        'signed out',
        'had a key',
        'soup',
        'kept free',
        '900 crowns',
        'chartered',
        'had a key',
        'had a key',
      ].map((words) => expect.stringContaining(words)),
    );
    for (const { id, text } of (await ada.api(routes.getRun, of(runs.warm))).fragments)
      expect(text).toBe(stored.fragments[id]);
  });
});

test.each(['audit-log.json', 'warden-record.json'])('%s verifies', async (name) => {
  expect(await trails(['verify', fixture(name)])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('is whole'),
  });
});

test('the bundle is checked as far as it can be without its engine', async () => {
  const { exitCode, stdout } = await trails(['verify', fixture('run.bundle.jsonl')]);
  expect([exitCode, stdout]).toEqual([3, expect.stringMatching(/checked only in part.*engine version 1/s)]);
  expect(stdout).toContain(runs.warm.hash);
});

test.each(['case.snapshot', 'case.json'])('%s is searched', async (name) => {
  expect(await trails(['search', fixture(name), '-q', harbourQuestion])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('signed out of the warehouse'),
  });
});
