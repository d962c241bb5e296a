// The fixtures are never regenerated: each stands for data that a release has written. A new version of
// a format gets a new folder. All of it is fiction, and the backup's signing key has signed nothing else.
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { manifestHash } from '@trails/swarm';
import { readPack, writePack } from '../../libs/ledger/src/bundle/pack';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { trails } from '../testing/served';
import { serveBackup } from './testing/restored';

const fixture = (name) => join(__dirname, 'fixtures/1', name);
const folder = mkdtempSync(join(tmpdir(), 'trails-formats-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('a backup opens whole: its schema, key file, segments, ledger, and a run with its manifest and receipts', async () => {
  const server = await serveBackup(fixture('backup'));
  try {
    const stored = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));
    const analyst = await server.signIn(stored.email);

    const old = await analyst.api(routes.getRun, { params: stored.params });
    const fresh = await analyst.run(stored.params, { question: harbourQuestion });

    expect(old).toMatchObject({ hash: stored.hash, result: { outcome: 'found' } });
    expect(old.playback.ticks.at(-1).hash).toBe(stored.hash);
    expect(fresh.fragments.map(({ text }) => text)).toContain(harbourFiles['ledger.md']);
    expect((await analyst.api(routes.listMarks, { params: stored.params })).items).toMatchObject([
      { label: 'keep' },
    ]);
  } finally {
    await server.close();
  }
}, 180_000);

const readers = [
  ['run.bundle.jsonl', ['verify']],
  ['audit-log.json', ['verify']],
  ['case.json', ['extract']],
];

test.each(readers)('%s opens', async (name, command) => {
  expect(await trails([...command, fixture(name)])).toMatchObject({
    // A run of engine version 1 can be checked only in part.
    exitCode: name === 'run.bundle.jsonl' ? 3 : 0,
    stdout: expect.stringMatching(/is whole|is intact|Brandt Haulage/),
  });
});

test.each(readers)('%s from a newer release is refused for its version', async (name, command) => {
  const path = join(folder, name);
  writeFileSync(path, readFileSync(fixture(name), 'utf8').replace(/"version": ?1/, '"version":99'));
  expect(await trails([...command, path])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/newer release|Upgrade/),
  });
});

describe('a bundle of another engine version', () => {
  /** The fixture as an engine version 0 would have written it, with one receipt. */
  function olderBundle(change = {}, firstSegment = 0) {
    const { header, segments } = readPack(readFileSync(fixture('run.bundle.jsonl'))) as any;
    const manifest = { ...header.manifest, engineVersion: 0, parameters: { since: 2, dropped: 1 } };
    const body = Buffer.from([40, 0, 0, 0, 1, 0, 0, 0]);
    const hash = createHash('sha256').update(manifestHash(manifest), 'hex').update(body).digest();
    const receipts = Buffer.concat([body, hash]).toString('base64');
    const older = {
      ...header,
      manifest: { ...manifest, ...change },
      receipts,
      tick: 1,
      hash: hash.toString('hex'),
    };
    const path = join(folder, 'older.bundle');
    writeFileSync(
      path,
      [...writePack(older, new Map(segments.slice(firstSegment).map((bytes, at) => [`${at}`, bytes])))].join(
        '',
      ),
    );
    return path;
  }

  it('opens, and is checked as far as it can be', async () => {
    expect(await trails(['verify', olderBundle()])).toMatchObject({
      exitCode: 3,
      stdout: expect.stringMatching(/intact, but.*engine version 0.*violins/s),
    });
  });

  it('fails where its evidence is not what the run was made on', async () => {
    expect(await trails(['verify', olderBundle({}, 1)])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/FAILS.*evidence is not/s),
    });
  });

  it('fails where its manifest is not the one that its receipts follow from', async () => {
    expect(await trails(['verify', olderBundle({ parameters: { since: 2, dropped: 5 } })])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/FAILS.*do not lead/s),
    });
  });
});
