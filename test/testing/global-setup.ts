import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPrivatePostgres } from '../../apps/cli/src/serve/postgres/private-postgres';

/**
 * Offers the run one throw-away Postgres. Specs ask for it over a socket and the first to ask starts it,
 * so a run of pure specs never pays for it.
 */
export default async function globalSetup() {
  execFileSync(process.execPath, [join(__dirname, '../../apps/cli/bootstrap/build.mjs'), 'server'], {
    stdio: 'inherit',
  });
  const dataDirectory = mkdtempSync(join(tmpdir(), 'trails-test-'));
  // A spec that names no data folder must not reach the real one.
  process.env.XDG_DATA_HOME = join(dataDirectory, 'share');
  let postgres;
  const server = createServer((socket) => {
    postgres ??= startPrivatePostgres({
      dataDirectory,
      binaries: process.env.TRAILS_POSTGRES_BIN,
      disposable: true,
    });
    socket.on('error', () => socket.destroy());
    postgres.then(
      ({ ownerUrl }) => socket.end(JSON.stringify({ ownerUrl })),
      ({ message }) => socket.end(JSON.stringify({ message })),
    );
  });
  process.env.TEST_POSTGRES_SOCKET = join(dataDirectory, 'ask');
  await once(server.listen(process.env.TEST_POSTGRES_SOCKET), 'listening');

  globalThis.stopTestPostgres = async () => {
    server.close();
    await (await postgres?.catch(() => undefined))?.stop();
    rmSync(dataDirectory, { recursive: true, force: true });
  };
}
