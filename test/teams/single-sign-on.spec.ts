import { randomUUID } from 'node:crypto';
import { routes } from '@trails/contracts';
import { fetchWithCookies } from '../../apps/cli/src/remote/cookies';
import { startProvider, visitProvider } from '../../eval/stand-ins/sign-on';
import { startTestServer } from '../testing/server';

let provider;
let server;
let admin;
beforeAll(async () => {
  provider = await startProvider();
  server = await startTestServer({ ...provider.settings, LOG_LEVEL: 'silent' });
  admin = await server.addPerson(await server.addWorkspace('Claims'), 'admin');
});
afterAll(async () => {
  await server.close();
  await provider.close();
});
afterEach(() => (server.config.settings.OPEN_SIGN_UP = false));

const identity = (claims = {}) => ({
  sub: randomUUID(),
  name: 'Orla',
  email: `${randomUUID()}@example.org`,
  email_verified: true,
  ...claims,
});

/** A browser's part: it keeps cookies and follows redirects. */
function browser(cookie?) {
  const browse = fetchWithCookies(cookie);
  const request = (url, init = {}) =>
    browse(url, { ...init, headers: { 'content-type': 'application/json' }, redirect: 'manual' });
  const tab = {
    /** Goes to the provider, and returns the callback's URL without visiting it. */
    async leave(claims, body = {}, path = '/sso') {
      provider.signInAs(claims);
      const { url } = await (
        await request(`${server.url}/api${path}`, { method: 'POST', body: JSON.stringify(body) })
      ).json();
      return visitProvider(browse, url);
    },
    async arrive(url) {
      const page = (await request(url)).headers.get('location');
      return { page, id: (await (await request(`${server.url}/api/me`)).json()).id };
    },
    signOn: async (...going) => tab.arrive(await tab.leave(...going)),
  };
  return tab;
}

async function invitationTo(email) {
  const { url } = await admin.api(routes.createInvitation, { params: admin, body: { email } });
  return new URL(url).hash.slice(1);
}

test('an invited person gets an account with no password, and is known by subject from then on', async () => {
  const claims = identity();
  const { page, id } = await browser().signOn(claims, {
    invitation: await invitationTo('orla@example.com'),
    next: '/w/there',
  });

  expect(page).toBe('/w/there');
  expect(await server.sql('SELECT name, email, password_hash FROM users WHERE id = $1', [id])).toEqual([
    { name: 'Orla', email: 'orla@example.com', password_hash: null },
  ]);
  expect(await browser().signOn({ ...claims, email: admin.email })).toEqual({ page: '/', id });
});

test('a session from the provider ends within 12 hours', async () => {
  const { id } = await browser().signOn(identity(), { invitation: await invitationTo('brief@example.com') });
  const hoursLeft = await server.sql(
    'SELECT round(extract(epoch FROM expires_at - now()) / 3600)::int AS hours FROM sessions WHERE user_id = $1',
    [id],
  );
  expect(hoursLeft).toEqual([{ hours: 12 }]);
});

test('a stranger gets no account', async () => {
  expect(await browser().signOn(identity())).toEqual({ page: '/sign-in?problem=no-account' });
});

test.each([false, 'true', undefined, true])(
  "an account's address does not open it, with email_verified %j",
  async (verified) => {
    server.config.settings.OPEN_SIGN_UP = true;
    const problem = verified === true ? 'address-taken' : 'unverified';
    const claims = identity({ email: admin.email, email_verified: verified });
    expect(await browser().signOn(claims)).toEqual({ page: `/sign-in?problem=${problem}` });
  },
);

test("nor does an invitation to an account's address", async () => {
  const outsider = await server.addPerson(await server.addWorkspace());
  const invitation = await invitationTo(outsider.email);
  const outcome = await browser().signOn(identity({ email: outsider.email }), { invitation });
  expect(outcome).toEqual({ page: `/invitation?problem=address-taken#${invitation}` });
});

test('an invitation outlasts a cancelled sign-on and one under another account', async () => {
  const [known, invited] = [identity(), identity()];
  await browser().signOn(known, { invitation: await invitationTo(known.email) });
  const invitation = await invitationTo(invited.email);
  expect(await browser().signOn(known, { invitation })).toEqual({
    page: `/invitation?problem=other-account#${invitation}`,
  });

  const tab = browser();
  const callback = new URL(await tab.leave(invited, { invitation }));
  callback.searchParams.delete('code');
  callback.searchParams.set('error', 'access_denied');
  expect(await tab.arrive(callback.href)).toEqual({ page: `/invitation?problem=failed#${invitation}` });
  expect(await tab.signOn(invited, { invitation })).toEqual({ page: '/', id: expect.any(String) });
});

test('with open sign-up, a verified address gets a workspace of its own', async () => {
  server.config.settings.OPEN_SIGN_UP = true;
  const { id } = await browser().signOn(identity());
  const [{ workspace_id: workspaceId }] = await server.sql(
    'SELECT workspace_id FROM memberships WHERE user_id = $1',
    [id],
  );
  expect(workspaceId).not.toBe(admin.workspaceId);
});

describe('a provider whose ID token has the address but not email_verified', () => {
  beforeEach(() => {
    provider.tokenClaims.push('email', 'name');
    server.config.settings.OPEN_SIGN_UP = true;
  });
  afterEach(() => provider.tokenClaims.splice(0));

  test('is asked at userinfo, where Okta gives it', async () => {
    expect(await browser().signOn(identity())).toEqual({ page: '/', id: expect.any(String) });
  });

  test('and never gives it, like Entra, signs people in by invitation', async () => {
    const claims = identity({ email_verified: undefined });
    expect(await browser().signOn(claims)).toEqual({ page: '/sign-in?problem=unverified' });
    const { id } = await browser().signOn(claims, { invitation: await invitationTo(claims.email) });
    expect(await browser().signOn(claims)).toEqual({ page: '/', id: expect.stringMatching(id) });
  });
});

test("an account's owner connects an identity while signed in, and nobody else can then take it", async () => {
  const claims = identity({ email_verified: false });
  const other = await server.addPerson(admin.workspaceId);
  expect(await browser(admin.cookie).signOn(claims, {}, '/me/sso')).toEqual({
    page: '/account',
    id: admin.id,
  });
  expect((await browser(other.cookie).signOn(claims, {}, '/me/sso')).page).toBe(
    '/account?problem=identity-taken',
  );
  expect((await browser().signOn(claims)).id).toBe(admin.id);
});

test('a callback works once, and only in the browser that set out', async () => {
  const failed = { page: '/sign-in?problem=failed' };
  const claims = identity();
  await browser().signOn(claims, { invitation: await invitationTo(claims.email) });
  const [owner, victim] = [browser(), browser()];
  const callback = await owner.leave(claims);
  await victim.leave(claims);

  expect(await victim.arrive(callback)).toEqual(failed);
  expect(await browser().arrive(callback)).toEqual(failed);
  expect((await owner.arrive(callback)).page).toBe('/');
  expect((await owner.arrive(callback)).page).toBe(failed.page);
  expect(await browser().signOn(undefined)).toEqual(failed);
});

test.each(['//other.example', '/\\other.example', 'https://other.example'])(
  '%s is no page to arrive at',
  async (next) => {
    await expect(server.visitor().api(routes.startSingleSignOn, { body: { next } })).rejects.toThrow(
      /^next:/,
    );
  },
);
