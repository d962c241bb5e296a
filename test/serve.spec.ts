import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, routes } from '@trails/contracts';
import { startBucket } from './testing/bucket';
import { createEmptyDatabase } from './testing/database';
import { buildServer, eventually, launch } from './testing/served';

const scratch = mkdtempSync(join(tmpdir(), 'trails-serve-'));
const dataDirectory = join(scratch, 'my data');
const lockFile = join(dataDirectory, 'postgres/data/postmaster.pid');
const postgresPid = () => parseInt(readFileSync(lockFile, 'utf8'));
const credentials = { email: 'ada@example.org', password: 'a long enough password' };
const launched = [];

function serve(settings = {}, command = undefined) {
  launched.push(launch({ TRAILS_DATA_DIR: dataDirectory, ...settings }, command));
  return launched.at(-1);
}

async function signIn(server) {
  return createClient({ baseUrl: await server.ready() })(routes.signIn, { body: credentials });
}

async function refusal(settings) {
  const server = serve(settings);
  expect(await server.closed).toBe(1);
  expect(server.output.stdout).toBe('');
  expect(server.output.stderr).not.toMatch(/^\s+at /m);
  return server.output.stderr;
}

beforeAll(buildServer);

afterAll(async () => {
  await Promise.all(launched.map((server) => server.interrupt()));
  rmSync(scratch, { recursive: true });
});

describe('the life of one data folder', () => {
  let server;

  it('starts from nothing, on loopback, with a link that creates the first account', async () => {
    server = serve();
    const baseUrl = await server.ready();
    expect(baseUrl).toMatch(/^http:\/\/(127\.0\.0\.1|localhost):\d+/);
    const [token] = /[\w-]+$/.exec(/link:\s+(\S+)/.exec(server.output.stdout)[1]);
    const body = { ...credentials, token, name: 'Ada', workspaceName: 'Claims' };
    expect(await createClient({ baseUrl })(routes.completeSetup, { body })).toMatchObject({ operator: true });
  });

  it('refuses a second server, and leaves the first one running', async () => {
    expect(await refusal({})).toMatch(/Another Pheromone Trails server is using .*my data/);
    expect(await signIn(server)).toMatchObject({ name: 'Ada' });
  });

  it('replaces a worker that dies', async () => {
    const [first] = server.childPids(/worker-main/);
    process.kill(first, 'SIGKILL');
    await eventually(() => server.childPids(/worker-main/).some((pid) => pid !== first));
    await eventually(() => server.output.stderr.includes('The worker stopped (SIGKILL)'));
    expect(server.childPids(/worker-main/)).toHaveLength(1);
  });

  it('loses its worker with it at kill -9, and the next start adopts the Postgres left behind', async () => {
    const orphan = postgresPid();
    server.child.kill('SIGKILL');
    await server.closed;
    server = serve();
    expect(await signIn(server)).toMatchObject({ name: 'Ada' });
    expect(postgresPid()).toBe(orphan);
    expect(server.output.stdout).not.toContain('link');
  });

  it('stops everything at Ctrl-C', async () => {
    expect(await server.interrupt()).toBe(0);
    expect(existsSync(lockFile)).toBe(false);
  });

  it('says so and exits when Postgres is killed', async () => {
    server = serve();
    await server.ready();
    process.kill(postgresPid(), 'SIGKILL');
    expect(await server.closed).toBe(1);
    expect(server.output.stderr).toContain('Postgres stopped unexpectedly');
  });

  it('comes back under `npm start`, and stops when npm itself is killed', async () => {
    server = serve({}, ['npm', 'start']);
    expect(await signIn(server)).toMatchObject({ name: 'Ada' });
    server.child.kill('SIGKILL');
    await server.closed;
    expect(existsSync(lockFile)).toBe(false);
  });
});

it('uses the Postgres that DATABASE_URL names, and makes none of its own', async () => {
  const database = await createEmptyDatabase();
  const server = serve({ DATABASE_URL: database.ownerUrl, TRAILS_DATA_DIR: join(scratch, 'outside') });
  const api = createClient({ baseUrl: await server.ready() });
  expect(await api(routes.getSetup, {})).toMatchObject({ needed: true });
  expect(existsSync(join(scratch, 'outside/postgres'))).toBe(false);
  expect(await server.interrupt()).toBe(0);

  await database.drop();
  const message = await refusal({ DATABASE_URL: database.ownerUrl });
  expect(message).toMatch(/DATABASE_URL .* does not exist/);
  expect(message).not.toContain('postgres://');
});

describe('a start that cannot work', () => {
  const occupant = createServer((socket) => socket.destroy());
  beforeAll(() => once(occupant.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => occupant.close());

  it('names a busy port', async () => {
    const { port } = occupant.address() as any;
    expect(await refusal({ PORT: `${port}` })).toContain(`Port ${port} is already in use`);
  });

  it('names a Redis that does not answer', async () => {
    const { port } = occupant.address() as any;
    expect(await refusal({ REDIS_URL: `redis://127.0.0.1:${port}` })).toContain('REDIS_URL');
  });

  it('names a bucket that refuses, and why', async () => {
    const bucket = await startBucket('eu-west-2');
    const message = await refusal({ ...bucket.settings, S3_REGION: 'us-east-1' }).finally(() =>
      bucket.close(),
    );
    expect(message).toMatch(/S3_URL .* The bucket is in eu-west-2/);
  });

  it('names a bad setting', async () => {
    expect(await refusal({ PORT: 'eighty' })).toContain('PORT: must be a whole number');
  });

  it('names a data folder that cannot be made', async () => {
    writeFileSync(join(scratch, 'file'), '');
    expect(await refusal({ TRAILS_DATA_DIR: join(scratch, 'file/data') })).toContain('TRAILS_DATA_DIR');
  });
});
