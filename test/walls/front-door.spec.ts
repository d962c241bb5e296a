import { routes } from '@trails/contracts';
import { PASSWORD, startTestServer } from '../testing/server';

const PUBLIC_URL = 'https://trails.example.org';
let direct;
let proxied;
beforeAll(async () => {
  direct = await startTestServer();
  proxied = await startTestServer({
    PUBLIC_URL: `${PUBLIC_URL}/`,
    TRUSTED_PROXIES: '1',
    OPEN_SIGN_UP: 'true',
  });
});
afterAll(() => Promise.all([direct.close(), proxied.close()]));

const post = (server, path, body, headers = {}) =>
  fetch(`${server.url}/api${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
const signIn = (server, { email }, headers = {}, password = PASSWORD) =>
  post(server, '/session', { email, password }, headers);
const someone = async (server, role?) => server.addPerson(await server.addWorkspace(), role);
const from = (address) => ({ 'x-forwarded-for': address });

async function guesses(server, person, headersOf) {
  const replies = await Promise.all(
    Array.from({ length: 14 }, (_, index) => signIn(server, person, headersOf(index), 'wrong')),
  );
  return replies.filter(({ status }) => status === 401).length;
}

describe('sign-in', () => {
  test('allows ten wrong passwords, though they come at once and claim other addresses', async () => {
    const person = await someone(direct);
    expect(await guesses(direct, person, (index) => from(`192.0.2.${index}`))).toBe(10);
    const refused = await signIn(direct, person);
    expect([refused.status, Number(refused.headers.get('retry-after')) > 800]).toEqual([429, true]);

    await direct.sql('UPDATE throttles SET resets_at = now()');
    for (let count = 0; count < 12; count += 1) expect((await signIn(direct, person)).status).toBe(200);
  });

  test('does not hold a burst of right passwords against the account', async () => {
    const person = await someone(direct);
    await Promise.all(Array.from({ length: 25 }, () => signIn(direct, person)));
    expect((await signIn(direct, person)).status).toBe(200);
  });

  test('is throttled alike for an address that has no account', async () => {
    expect(await guesses(direct, { email: 'nobody@example.com' }, () => ({}))).toBe(10);
  });

  test("behind a proxy counts the address that the proxy saw, so a stranger's guesses lock nobody out", async () => {
    const person = await someone(proxied);
    expect(await guesses(proxied, person, (index) => from(`192.0.2.${index}, 2001:db8::${index + 1}`))).toBe(
      10,
    );
    expect((await signIn(proxied, person, from('198.51.100.7'))).status).toBe(200);
  });
});

describe('behind a TLS proxy', () => {
  test('cookies are Secure and links are public', async () => {
    const admin = await someone(proxied, 'admin');
    const reply = await signIn(proxied, admin, { origin: PUBLIC_URL });
    expect(reply.headers.get('set-cookie')).toMatch(/HttpOnly; Secure; SameSite=Lax/);
    const { url } = await admin.api(routes.createInvitation, {
      params: admin,
      body: { email: 'new@example.com' },
      headers: { 'x-forwarded-host': 'other.example' },
    });
    for (const link of [url, proxied.setupUrl]) expect(new URL(link).origin).toBe(PUBLIC_URL);
    expect((await admin.socket({ origin: PUBLIC_URL })).connected).toBe(true);
  });

  test('the usual forwarding headers are enough, with no settings', async () => {
    const headers = {
      origin: PUBLIC_URL,
      'x-forwarded-host': 'trails.example.org',
      'x-forwarded-proto': 'https',
    };
    expect((await signIn(direct, await someone(direct), headers)).headers.get('set-cookie')).toContain(
      'Secure',
    );
  });

  test.each([
    { origin: 'https://other.example.org' },
    { origin: 'http://trails.example.org', 'x-forwarded-host': 'trails.example.org' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
  ])('a change or a socket from %j is refused', async (headers) => {
    const person = await someone(proxied);
    const reply = await post(
      proxied,
      `/workspaces/${person.workspaceId}/cases`,
      { title: 'Forged' },
      { ...person.headers, ...headers },
    );
    expect(reply.status).toBe(403);
    await expect(person.socket(headers)).rejects.toThrow('websocket error');
  });
});

test('open sign-up gives a stranger a workspace of their own, and nothing else', async () => {
  await someone(proxied);
  const body = { name: 'Stranger', email: 'stranger@example.com', password: PASSWORD, workspaceName: 'Mine' };
  expect(await (await post(proxied, '/accounts', body)).json()).toMatchObject({
    operator: false,
    workspaces: [{ name: 'Mine', role: 'admin' }],
  });
  expect((await post(proxied, '/accounts', body)).status).toBe(409);
});

test('someone who signs out while their request is still arriving changes nothing', async () => {
  const person = await someone(direct);
  async function* slowly() {
    yield Buffer.from('{"title":');
    await new Promise((resolve) => setTimeout(resolve, 500));
    await person.api(routes.signOut);
    yield Buffer.from('"Late"}');
  }
  const reply = await fetch(`${direct.url}/api/workspaces/${person.workspaceId}/cases`, {
    method: 'POST',
    headers: { ...person.headers, 'content-type': 'application/json' },
    body: slowly(),
    duplex: 'half',
  });
  expect(reply.status).toBe(401);
});

test.each(['/api/nothing', '/api/workspaces/%E0%A4%A/cases', '/assets/nothing.js'])(
  '%s is refused in the one error shape',
  async (path) => {
    const reply = await fetch(direct.url + path);
    expect(reply.headers.get('content-type')).toContain('application/problem+json');
    expect((await reply.json()).status).toBeLessThan(500);
  },
);
