import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { query } from '../../../../../test/testing/database';
import { startPrivatePostgres } from './private-postgres';

// Mode 0700, like root's home: as root, Postgres's account cannot pass through it.
const dataDirectory = mkdtempSync(join(tmpdir(), "trails ant's hill-"));
const lockFile = join(dataDirectory, 'postgres/data/postmaster.pid');
const start = (binaries = process.env.TRAILS_POSTGRES_BIN) =>
  startPrivatePostgres({ dataDirectory, binaries, disposable: true });
const notes = () => query(postgres.ownerUrl, 'SELECT text FROM notes');

let postgres;
let firstStarts;

beforeAll(async () => {
  firstStarts = await Promise.allSettled([start(), start()]);
  postgres = firstStarts.find(({ status }) => status === 'fulfilled').value;
  await query(postgres.ownerUrl, `CREATE TABLE notes AS SELECT 'kept' AS text`);
});

afterAll(async () => {
  await postgres.stop();
  rmSync(dataDirectory, { recursive: true });
});

it('lets only one of two simultaneous first starts have the folder', () => {
  const refusals = firstStarts.filter(({ status }) => status === 'rejected');
  expect(refusals.map(({ reason }) => reason.message)).toEqual([expect.stringMatching(/^Another .* server/)]);
});

it('admits nobody without the password, which only its owner can read', async () => {
  const url = new URL(postgres.ownerUrl);
  url.password = 'wrong';
  await expect(query(url.href, 'SELECT 1')).rejects.toThrow(/password authentication failed/);
  const [settings] = await query(
    postgres.ownerUrl,
    `SELECT current_setting('listen_addresses') AS tcp, current_setting('unix_socket_directories') AS unix`,
  );
  expect(settings).toEqual({ tcp: '127.0.0.1', unix: '' });
  expect(statSync(join(dataDirectory, 'postgres/password')).mode & 0o077).toBe(0);
});

it('reports a killed Postgres, and recovers though another process now has its id', async () => {
  const [pid, ...rest] = readFileSync(lockFile, 'utf8').split('\n');
  process.kill(Number(pid), 'SIGKILL');
  expect((await postgres.lost).message).toMatch(/stopped unexpectedly/);

  const { uid, gid } = statSync(lockFile);
  const bystander = spawn('sleep', ['60'], { uid, gid, cwd: '/' });
  try {
    writeFileSync(lockFile, [bystander.pid, ...rest].join('\n'));
    postgres = await start();
    expect(await notes()).toEqual([{ text: 'kept' }]);
    expect(bystander.signalCode).toBeNull();
  } finally {
    bystander.kill();
  }
});

it('opens a cluster only with the version that made it', async () => {
  await postgres.stop();
  expect(existsSync(lockFile)).toBe(false);
  const versionFile = join(dataDirectory, 'postgres/data/PG_VERSION');
  const version = readFileSync(versionFile);
  writeFileSync(versionFile, '99\n');
  await expect(start()).rejects.toThrow(/Postgres 99, which made this data folder/);
  writeFileSync(versionFile, version);
  await expect(start(dataDirectory)).rejects.toThrow(/TRAILS_POSTGRES_BIN is/);
  postgres = await start();
  expect(await notes()).toEqual([{ text: 'kept' }]);
});
