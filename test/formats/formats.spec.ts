// The fixtures are never regenerated: each stands for data that a release has written. A new version of
// a format gets a new folder. All of it is fiction, and the backup's signing key has signed nothing else.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { createEmptyDatabase } from '../testing/database';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { connect } from '../testing/person';
import { launch, trails } from '../testing/served';
import { PASSWORD } from '../testing/server';

const fixture = (name) => join(__dirname, 'fixtures/1', name);
const folder = mkdtempSync(join(tmpdir(), 'trails-formats-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('a backup opens whole: its schema, key file, segments, ledger, and a run with its manifest and receipts', async () => {
  const database = await createEmptyDatabase();
  const settings = { DATABASE_URL: database.ownerUrl, TRAILS_DATA_DIR: join(folder, 'data') };
  expect(await trails(['restore', fixture('backup')], settings)).toMatchObject({ exitCode: 0 });
  const server = launch(settings);
  try {
    const url = await server.ready();
    const stored = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));
    const body = JSON.stringify({ email: stored.email, password: PASSWORD });
    const session = await fetch(`${url}/api/session`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    const analyst = connect(url, session.headers.get('set-cookie').split(';')[0]);

    const old = await analyst.api(routes.getRun, { params: stored.params });
    const fresh = await analyst.run(stored.params, { question: harbourQuestion });

    expect(old).toMatchObject({ hash: stored.hash, result: { outcome: 'found' } });
    expect(old.playback.ticks.at(-1).hash).toBe(stored.hash);
    expect(fresh.fragments.map(({ text }) => text)).toContain(harbourFiles['ledger.md']);
    expect((await analyst.api(routes.listMarks, { params: stored.params })).items).toMatchObject([
      { label: 'keep' },
    ]);
  } finally {
    await server.interrupt();
    await database.drop();
  }
}, 180_000);

const readers = [
  ['run.bundle.jsonl', ['verify']],
  ['audit-log.json', ['verify']],
  ['case.json', ['extract']],
];

test.each(readers)('%s opens', async (name, command) => {
  expect(await trails([...command, fixture(name)])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/is whole|Brandt Haulage/),
  });
});

test.each(readers)('%s from a newer release is refused for its version', async (name, command) => {
  const path = join(folder, name);
  writeFileSync(path, readFileSync(fixture(name), 'utf8').replace(/"version": ?1/, '"version":2'));
  expect(await trails([...command, path])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/newer release|Upgrade/),
  });
});
