import { routes } from '@trails/contracts';
import { refusalOf, until } from '../testing/person';
import { PASSWORD, startTestServer } from '../testing/server';

let server;
beforeAll(async () => (server = await startTestServer()));
afterAll(() => server.close());

const post = (path, body, headers = {}) =>
  fetch(`${server.url}/api${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
const first = { name: 'First', email: ' First@Example.com', password: PASSWORD, workspaceName: 'Claims' };
const credentials = { email: 'first@example.com', password: PASSWORD };

test('the printed link creates exactly one first admin, however many use it at once', async () => {
  const token = new URL(server.setupUrl).hash.slice(1);
  expect((await post('/setup', { ...first, token: 'guess' })).status).toBe(403);

  const replies = await Promise.all([1, 2, 3].map(() => post('/setup', { ...first, token })));

  expect(replies.map((reply) => reply.status).sort()).toEqual([201, 403, 403]);
  expect(await replies.find((reply) => reply.ok).json()).toMatchObject({
    email: 'first@example.com',
    operator: true,
    workspaces: [{ name: 'Claims', role: 'admin' }],
  });
  expect(await server.visitor().api(routes.getSetup)).toMatchObject({ needed: false });
  const [user] = await server.sql('SELECT password_hash FROM users');
  expect(user.password_hash).toMatch(/^\$argon2id\$/);
});

test('a wrong password and an unknown address get the same refusal', async () => {
  const { api } = server.visitor();
  const wrong = await refusalOf(api(routes.signIn, { body: { ...credentials, password: 'wrong' } }));
  const unknown = await refusalOf(
    api(routes.signIn, { body: { ...credentials, email: 'nobody@example.com' } }),
  );
  expect(wrong.status).toBe(401);
  expect(unknown).toEqual(wrong);
});

test('signing out ends the session and its sockets', async () => {
  const header = (await post('/session', credentials)).headers.get('set-cookie');
  expect(header).toMatch(/HttpOnly.*SameSite=Lax/);
  const person = server.visitor(header.split(';')[0]);
  const socket = await person.socket();

  await person.api(routes.signOut);

  await until(() => socket.disconnected);
  expect((await refusalOf(person.api(routes.getAccount))).status).toBe(401);
  await expect(person.socket()).rejects.toThrow('Sign in first.');
});

test('another site can neither post nor open a socket', async () => {
  const origin = 'http://elsewhere.example';
  const person = await server.addPerson(await server.addWorkspace());
  expect((await post('/session', credentials, { origin })).status).toBe(403);
  await expect(person.socket({ origin })).rejects.toThrow('websocket error');
});

test.each([
  ['{"email":', 400, /not JSON/],
  [{ email: 'no address', password: 'x' }, 400, /^email: /],
  [{ ...credentials, password: 'a\0b' }, 400, /^password: holds a NUL/],
  [{ ...credentials, padding: 'x'.repeat(2 ** 21) }, 413, /limit of 1 MB/],
])('bad input is refused with its cause (%#)', async (body, status, detail) => {
  const reply = await post('/session', body);
  expect(reply.headers.get('content-type')).toContain('application/problem+json');
  expect(await reply.json()).toMatchObject({ status, detail: expect.stringMatching(detail) });
});
