import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createEmptyDatabase, query } from '../../testing/database';
import { connect, until } from '../../testing/person';
import { launch, trails } from '../../testing/served';
import { PASSWORD } from '../../testing/server';

/** Restores a backup and serves it with the built command, as an operator would after an upgrade. */
export async function serveBackup(backup) {
  const database = await createEmptyDatabase();
  const folder = mkdtempSync(join(tmpdir(), 'trails-restored-'));
  const settings = { DATABASE_URL: database.ownerUrl, TRAILS_DATA_DIR: folder };
  expect(await trails(['restore', backup], settings)).toMatchObject({ exitCode: 0 });
  const server = launch(settings);
  const url = await server.ready(150_000).catch(async (error) => {
    await server.interrupt();
    throw error;
  });
  const sql = (text, values = []) => query(database.ownerUrl, text, values);

  return {
    url,
    sql,
    quiet: () => until(async () => (await sql('SELECT FROM outbox_jobs')).length === 0, 90_000),

    async signIn(email) {
      const session = await fetch(`${url}/api/session`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ email, password: PASSWORD }),
      });
      return connect(url, session.headers.get('set-cookie').split(';')[0]);
    },

    async close() {
      await server.interrupt();
      await database.drop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
