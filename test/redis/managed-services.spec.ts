import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { probePort } from '../../apps/cli/src/serve/free-port';
import { startPrivatePostgres } from '../../apps/cli/src/serve/postgres/private-postgres';
import { Program } from '../../eval/server/programs';
import { query } from '../testing/database';
import { launch, projectRoot } from '../testing/served';

jest.setTimeout(180_000);
const folder = mkdtempSync(join(tmpdir(), 'trails-managed-'));
let launched;
const serve = (settings) => (launched = launch({ TRAILS_DATA_DIR: join(folder, 'server'), ...settings }));
afterEach(() => launched?.interrupt());
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('a Redis in cluster mode is refused in one line', async () => {
  const [port, busPort] = [await probePort('127.0.0.1', 0), await probePort('127.0.0.1', 0)];
  const flags = { bind: '127.0.0.1', port, dir: folder, 'cluster-enabled': 'yes', 'cluster-port': busPort };
  const redis = new Program(
    ['redis-server', ...Object.entries(flags).flatMap(([name, value]) => [`--${name}`, `${value}`])],
    /Ready to accept/,
  );
  await redis.start();
  const server = serve({ REDIS_URL: `redis://127.0.0.1:${port}` });
  expect(await server.closed.finally(() => redis.stop('SIGKILL'))).toBe(1);
  expect(server.output.stderr).toMatch(/^.*REDIS_URL.*cluster mode.*\n$/);
});

describe('a Postgres with a private authority, TLS only, and an admin who is no superuser', () => {
  const authority = join(folder, 'authority.crt');
  let postgres;
  const urlOf = (username, password, database, search) =>
    Object.assign(new URL(postgres.ownerUrl), {
      username,
      password,
      hostname: 'localhost',
      pathname: database,
      search,
    }).href;

  beforeAll(async () => {
    postgres = await startPrivatePostgres({
      dataDirectory: folder,
      binaries: process.env.TRAILS_POSTGRES_BIN,
      disposable: true,
    });
    const data = join(folder, 'postgres/data');
    const certify = (path, subject, ...more) =>
      execFileSync(
        'openssl',
        [
          'req',
          '-x509',
          '-newkey',
          'rsa:2048',
          '-nodes',
          '-subj',
          subject,
          '-keyout',
          `${path}.key`,
          '-out',
          `${path}.crt`,
          ...more,
        ],
        { stdio: 'pipe' },
      );
    certify(join(folder, 'authority'), '/CN=Private authority');
    certify(join(data, 'server'), '/CN=localhost', '-CA', authority, '-CAkey', join(folder, 'authority.key'));
    chownSync(join(data, 'server.key'), statSync(data).uid, statSync(data).gid);
    writeFileSync(join(data, 'pg_hba.conf'), 'hostssl all all 127.0.0.1/32 scram-sha-256\n');
    const superuser = new Client(postgres.ownerUrl);
    await superuser.connect();
    const setUp = [
      `CREATE ROLE admin LOGIN CREATEROLE CREATEDB PASSWORD 'admin'`,
      'ALTER SYSTEM SET ssl = on',
      'SELECT pg_reload_conf(), pg_sleep(1)',
    ];
    for (const statement of setUp) await superuser.query(statement);
    await superuser.end();

    const manual = /```sql\n(CREATE ROLE[^`]+);\n```/.exec(
      readFileSync(join(projectRoot, 'docs/operators.md'), 'utf8'),
    )[1];
    for (const statement of manual.replace('DATABASE trails', 'DATABASE managed').split(';'))
      await query(urlOf('admin', 'admin', 'postgres', 'sslmode=no-verify'), statement);
  });
  afterAll(() => postgres.stop());

  const serveWith = (search) =>
    serve({ DATABASE_URL: urlOf('trails_owner', 'choose-one', 'managed', search) });

  test.each(['sslmode=require', `sslmode=verify-full&sslrootcert=${authority}`])(
    "serves from the manual's SQL with %s",
    async (search) => {
      const server = serveWith(search);
      expect((await fetch(`${await server.ready()}/api/health`)).status).toBe(200);
      expect(await server.interrupt()).toBe(0);
    },
  );

  test('is refused under verify-full while the authority is not named', async () => {
    const server = serveWith('sslmode=verify-full');
    expect([await server.closed, server.output.stderr]).toEqual([1, expect.stringMatching(/certificate/)]);
  });
});
