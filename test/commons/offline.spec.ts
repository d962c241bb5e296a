import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { splitReceipts } from '@trails/swarm';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf } from '../testing/person';
import { trails } from '../testing/served';
import { startTestServer } from '../testing/server';
import { corridorOf, harbourTeam } from './testing/team';

// The server here runs from source, and must name its engine as the built command does.
jest.mock('@trails/features/engine-build/engine-build', () =>
  jest.requireActual('../../dist/libs/features/src/engine-build/engine-build'),
);

const folder = mkdtempSync(join(tmpdir(), 'trails-offline-'));
const file = (name) => join(folder, name);
const [snapshot, runs] = [file('case.snapshot'), file('runs.jsonl')];
let server, team, token, signedIn, submission;

async function download(route, request, name) {
  writeFileSync(file(name), Buffer.from(await (await team.ada.api(route, request)).arrayBuffer()));
  return file(name);
}

/** Writes a copy whose first line has been changed. */
function withHeader(path, change) {
  const [first, ...rest] = readFileSync(path, 'utf8').split('\n');
  const header = JSON.parse(first);
  writeFileSync(file('changed'), [JSON.stringify({ ...header, ...change(header) }), ...rest].join('\n'));
  return file('changed');
}

beforeAll(async () => {
  server = await startTestServer();
  team = await harbourTeam(server);
  const edit = { kind: 'merge-names', names: ['Orla Quill', 'Brandt Haulage'] };
  await team.ada.api(routes.addEdit, { params: team.params, body: { edit } });
  token = await server.addToken(team.bo, { scope: 'write' });
  signedIn = { TRAILS_URL: server.url, TRAILS_TOKEN: token.token };
  await trails(['snapshot', '--case', 'Harbour', '--out', snapshot], signedIn);
  for (const question of [harbourQuestion, 'zeppelin'])
    await trails(['search', snapshot, '-q', question, '--record', runs]);
  submission = JSON.parse(readFileSync(runs, 'utf8'));
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

describe('submitting', () => {
  const withManifest = (change) => (run) => ({ manifest: { ...run.manifest, ...change } });

  test.each([
    ['another engine build', () => ({ engineBuild: 'other' }), 422, /another engine version/],
    ['another engine version', withManifest({ engineVersion: 0 }), 422, /another engine version/],
    ['another case', () => ({ caseId: team.bo.id }), 422, /another case/],
    ['a graph version to come', () => ({ graphVersion: 99 }), 422, /did not issue/],
    ['other evidence', withManifest({ graphHash: 'beef' }), 422, /did not issue/],
    ['its own parameters', withManifest({ parameters: { agents: 50 } }), 422, /parameters of its own/],
    ['its own scores', withManifest({ judgements: { relevance: [] } }), 422, /model scores/],
    ['a commons', withManifest({ commons: { fragments: [], links: [] } }), 422, /Only cold runs/],
    ['its own topic', withManifest({ cues: [] }), 422, /"cues"/],
    ['a what-if', (run) => ({ request: { ...run.request, suppressed: ['a'] } }), 422, /what-if/],
    ['an unknown start', (run) => ({ request: { ...run.request, start: 'a' } }), 422, /no fragment "a"/],
    ['a newer format', () => ({ version: 3 }), 400, /version 1 or 2 of the format/],
    ['receipts that are not base64', () => ({ receipts: '?' }), 400, /receipts/],
    [
      'text for an id',
      (run) => ({ deposits: [{ ...run.deposits[0], id: 'Orla Quill' }] }),
      422,
      /not a fragment/,
    ],
    ...['ID-orlaquill', 'ID-l1~ID-l2~orla-quill'].map((id) => [
      `words in the id ${id}`,
      (run) => ({ deposits: [{ ...run.deposits[0], id: id.replaceAll('ID', 'a'.repeat(20)) }] }),
      422,
      /not a fragment/,
    ]),
  ])('a run with %s is refused with its cause, and leaves no trace', async (_, change, status, detail) => {
    const body = { ...submission, ...change(submission) };
    const problem = await refusalOf(token.api(routes.submitRun, { params: team.params, body }));
    expect(problem).toMatchObject({ status, detail: expect.stringMatching(detail) });
    expect(await server.sql('SELECT FROM ledger_entries')).toEqual([]);
  });

  test('a run made on a snapshot counts once, despite later uploads, and warms the next run', async () => {
    await team.ada.upload(team.params, { 'later.txt': 'A storm closed the northern pier for two days.' });
    const { exitCode, stdout } = await trails(['submit', runs, runs, '--json'], signedIn);
    const [first, repeat] = JSON.parse(stdout);
    expect([exitCode, first.status, repeat.id]).toEqual([0, 'counted', first.id]);
    expect([snapshot, runs].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);

    const { items } = await team.ada.api(routes.listSubmissions, { params: team.params });
    expect(items).toMatchObject([{ contributor: { name: 'Bo' }, question: harbourQuestion }]);
    expect((await team.commonsOf(await team.run(team.ada))).sources).toMatchObject([
      { contributionId: first.id },
    ]);
  });

  test('the command reports a refusal, and sends nothing of a file that is cut short', async () => {
    const refused = await trails(['submit', withHeader(runs, () => ({ engineBuild: 'other' }))], signedIn);
    expect(refused).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('refused: The run was made by another'),
    });
    writeFileSync(file('cut'), readFileSync(runs).subarray(0, 500));
    expect(await trails(['submit', file('cut')], signedIn)).toMatchObject({ exitCode: 1, stdout: '' });
  });

  test('a forged amount is quarantined, and its author can submit no more', async () => {
    const forged = withHeader(runs, ({ deposits: [first, ...rest] }) => ({
      deposits: [{ ...first, amount: first.amount + 1 }, ...rest],
    }));
    expect(await trails(['submit', forged], signedIn)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('quarantined'),
    });
    expect(
      await refusalOf(token.api(routes.submitRun, { params: team.params, body: submission })),
    ).toMatchObject({ status: 403 });
  });

  test('a snapshot that was changed is not searched', async () => {
    const { stderr } = await trails(['search', withHeader(snapshot, () => ({ edits: [] })), '-q', 'crate']);
    expect(stderr).toContain('has been changed or cut short');
  });
});

describe('trails verify', () => {
  test("walks the server's warm run again, and names the first tick that differs", async () => {
    const cold = await team.run(team.ada);
    await team.mark(team.ada, cold, corridorOf(cold)[0], 'keep');
    const warm = await team.run(team.ada);
    const bundle = await download(routes.downloadBundle, team.of(warm), 'run.bundle');
    expect(await trails(['verify', bundle])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining(warm.hash),
    });

    const edited = withHeader(bundle, ({ receipts }) => {
      const bytes = Buffer.from(receipts, 'base64');
      splitReceipts(bytes)[2][20] ^= 1;
      return { receipts: bytes.toString('base64') };
    });
    expect(await trails(['verify', edited])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('at tick 3'),
    });
  });

  test('takes a bundle of local files, which never replaces another kind of file', async () => {
    writeFileSync(file('a.txt'), Object.values(harbourFiles).join('\n\n'));
    const search = (bundle) =>
      trails(['search', file('a.txt'), '-q', harbourQuestion, '--json', '--bundle', bundle]);
    const { receiptsHash } = JSON.parse((await search(file('local.bundle'))).stdout);
    expect(await trails(['verify', file('local.bundle')])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining(receiptsHash),
    });
    writeFileSync(file('b.txt'), 'Evidence.');
    expect(await search(file('b.txt'))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('already holds'),
    });
  });

  test.each([
    ['renamed files', () => ({ names: {} }), /changed or cut short/],
    ['a newer format', () => ({ version: 3 }), /version 1 or 2 of the format/],
    [
      'a walk without end',
      ({ manifest }) => ({ manifest: { ...manifest, parameters: { agents: 1e9 } } }),
      /larger walk/,
    ],
    [
      'a manifest with parts missing',
      ({ manifest }) => ({ manifest: { ...manifest, cues: null } }),
      /is damaged/,
    ],
    ['an unknown format', () => ({ format: 'constructor' }), /not a run bundle/],
  ])('fails a bundle with %s', async (_, change, message) => {
    const { exitCode, stdout, stderr } = await trails(['verify', withHeader(file('local.bundle'), change)]);
    expect([exitCode, stdout + stderr]).toEqual([1, expect.stringMatching(message)]);
  });

  test('checks an audit log against a key and an earlier export, and finds the exports in it', async () => {
    const request = { params: { workspaceId: team.params.workspaceId } };
    const earlier = await download(routes.exportAuditLog, request, 'earlier.json');
    const later = await download(routes.exportAuditLog, request, 'later.json');
    const log = JSON.parse(readFileSync(later, 'utf8'));
    expect(log.entries.map(({ action }) => action)).toEqual(
      expect.arrayContaining(['snapshot.exported', 'bundle.exported', 'run.submitted']),
    );
    const key = `--key=${log.checkpoint.keys[0].publicKey}`;
    expect((await trails(['verify', later, key, '--checkpoint', earlier])).exitCode).toBe(0);

    writeFileSync(
      file('gap.json'),
      JSON.stringify({ ...log, entries: log.entries.toSpliced(1, 1) }, null, 2),
    );
    expect(await trails(['verify', file('gap.json')])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('gap:'),
    });
  });
});
