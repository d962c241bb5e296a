import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { until } from '../testing/person';
import { trails as runCommand } from '../testing/served';
import { PASSWORD, startTestServer } from '../testing/server';

const home = mkdtempSync(join(tmpdir(), 'trails-remote-'));
const credentialsFile = join(home, 'pheromone-trails/credentials.json');
let server;
let analyst;

const trails = (args, { input = '', env = {} } = {}) =>
  runCommand(args, { XDG_CONFIG_HOME: home, TRAILS_URL: '', TRAILS_TOKEN: '', ...env }, { cwd: home, input });

beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace('Claims'), 'member', 'Ada');
  for (const [name, text] of Object.entries({ ...harbourFiles, 'broken.docx': 'PK\x03\x04 cut off' })) {
    mkdirSync(dirname(join(home, 'harbour', name)), { recursive: true });
    writeFileSync(join(home, 'harbour', name), text);
  }
});
afterAll(async () => {
  await server.close();
  rmSync(home, { recursive: true });
});

test('signing in keeps a private token, and neither the password nor a session', async () => {
  const login = (input) => trails(['login', `${server.url}/w/anywhere`, '--email', analyst.email], { input });
  expect(await login('wrong\n')).toMatchObject({
    exitCode: 1,
    stderr: 'error: The e-mail address or the password is wrong.\n',
  });
  expect((await login(`${PASSWORD}\n`)).stdout).toBe('Signed in to Claims as Ada.\n');

  expect(statSync(credentialsFile).mode & 0o077).toBe(0);
  expect(readFileSync(credentialsFile, 'utf8')).not.toContain(PASSWORD);
  expect(await server.sql('SELECT FROM sessions')).toHaveLength(1);
});

test('a folder is uploaded under its own names, and a file that cannot be read is named', async () => {
  await trails(['index', 'harbour/staff', '--out', 'harbour/not-evidence.index']);
  const caseId = (await trails(['cases', '--create', 'Harbour'])).stdout.split(' ')[0];
  const { exitCode, stdout, stderr } = await trails(['upload', join(home, 'harbour'), '--case', 'harbour']);

  expect([exitCode, stdout]).toEqual([0, 'Sent 5 files. The case now has 4 documents and 4 fragments.\n']);
  expect(stderr).toMatch(/Not read: harbour\/broken\.docx: \w/);
  const { items } = await analyst.api(routes.listDocuments, { params: { ...analyst, caseId } });
  expect(items.flatMap(({ names }) => names)).toContain('harbour/staff/roster.txt');
});

test('a run is followed to its corridor, through a restart of the server', async () => {
  await server.stopWorker();
  const running = trails(['run', '--case', 'Harbour', '--question', harbourQuestion]);
  await until(async () => (await server.sql('SELECT FROM presences')).length > 0);
  await server.restart();

  const { exitCode, stdout } = await running;
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Corridor[^]*harbour\/manifest\.txt/);
});

test('a stored token goes to no other server, and a refusal is one line', async () => {
  expect((await trails(['cases'], { env: { TRAILS_URL: server.url } })).exitCode).toBe(2);
  const env = { TRAILS_URL: server.url, TRAILS_TOKEN: (await server.addToken(analyst)).token };
  expect((await trails(['upload', 'harbour', '--case', 'Harbour'], { env })).stderr).toBe(
    'error: This API token has the read scope, and this needs write.\n',
  );
});

test('a second sign-in revokes the first token, unless it fails or gives that token again', async () => {
  const { token } = JSON.parse(readFileSync(credentialsFile, 'utf8'));
  const login = (input) => trails(['login', server.url, '--email', analyst.email], { input });
  const useFirst = () => trails(['cases'], { env: { TRAILS_URL: server.url, TRAILS_TOKEN: token } });
  await login('wrong\n');
  await trails(['login', server.url, '--with-token'], { input: token });
  expect((await useFirst()).exitCode).toBe(0);

  expect((await login(`${PASSWORD}\n`)).stderr).toContain('earlier sign-in is revoked');
  expect(await useFirst()).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/revoked/) });
  expect((await trails(['cases'])).exitCode).toBe(0);
});

test('signing out revokes the token', async () => {
  const { token } = JSON.parse(readFileSync(credentialsFile, 'utf8'));
  expect((await trails(['logout'])).exitCode).toBe(0);
  expect(existsSync(credentialsFile)).toBe(false);
  expect((await trails(['login', server.url, '--with-token'], { input: token })).stderr).toMatch(/revoked/);
});

test('a locked-out operator gets a reset link on the server itself', async () => {
  await server.sql('UPDATE users SET operator = true');
  const env = { DATABASE_URL: server.database.ownerUrl, TRAILS_DATA_DIR: server.config.dataDirectory };
  const { stdout } = await trails(['reset-password', analyst.email.toUpperCase()], { env });
  const body = { token: new URL(stdout).hash.slice(1), password: 'a brand new password' };
  expect(await server.visitor().api(routes.resetPassword, { body })).toMatchObject({
    name: 'Ada',
    operator: true,
  });
});
