import { routes } from '@trails/contracts';
import { refusalOf, until } from '../testing/person';
import { PASSWORD, startTestServer } from '../testing/server';

let server;
let admin;
let params;
beforeAll(async () => (server = await startTestServer()));
afterAll(() => server.close());
beforeEach(async () => {
  params = { workspaceId: await server.addWorkspace('Claims') };
  admin = await server.addPerson(params.workspaceId, 'admin');
});

const NEW_PASSWORD = 'another long password';
const tokenOf = ({ url }) => new URL(url).hash.slice(1);
const statusOf = async (call) => (await refusalOf(call)).status;
const open = (route, body) => server.visitor().api(route, { body });
const invite = async (email, role = 'member', by = admin) =>
  tokenOf(
    await by.api(routes.createInvitation, { params: { workspaceId: by.workspaceId }, body: { email, role } }),
  );
const about = ({ id }) => ({ params: { ...params, userId: id } });
const setRole = (by, person, role) => by.api(routes.setWorkspaceRole, { ...about(person), body: { role } });

describe('an invitation', () => {
  test('makes exactly one account, with the role that it names', async () => {
    const token = await invite(' New@Example.com', 'reviewer');
    expect(await open(routes.previewInvitation, { token })).toMatchObject({
      workspaceName: 'Claims',
      hasAccount: false,
    });

    const tries = await Promise.allSettled(
      [1, 2, 3].map(() => open(routes.signUpByInvitation, { token, name: 'New', password: PASSWORD })),
    );

    expect(tries.map((each) => each.reason?.problem.status ?? 201).sort()).toEqual([201, 404, 404]);
    expect(await open(routes.signIn, { email: 'new@example.com', password: PASSWORD })).toMatchObject({
      operator: false,
      workspaces: [{ name: 'Claims', role: 'reviewer' }],
    });
  });

  test("adds a second workspace to its addressee's account, and to nobody else's", async () => {
    const elsewhere = await server.addWorkspace('Other');
    const [person, bystander] = [await server.addPerson(elsewhere), await server.addPerson(elsewhere)];
    const token = await invite(person.email);

    expect(
      await statusOf(open(routes.signUpByInvitation, { token, name: 'Thief', password: NEW_PASSWORD })),
    ).toBe(409);
    expect(await statusOf(bystander.api(routes.acceptInvitation, { body: { token } }))).toBe(403);
    const { workspaces } = await person.api(routes.acceptInvitation, { body: { token } });

    expect(workspaces.map(({ name }) => name).sort()).toEqual(['Claims', 'Other']);
    expect(await statusOf(invite(person.email))).toBe(409);
  });

  test('dies when it expires, is replaced or withdrawn, or its inviter loses the right', async () => {
    const second = await server.addPerson(params.workspaceId, 'admin');
    const tokens = [
      await invite('a@example.com'),
      await invite('b@example.com'),
      await invite('c@example.com'),
      await invite('d@example.com', 'admin', second),
    ];
    await server.sql(`UPDATE invitations SET expires_at = now() WHERE email = 'a@example.com'`);
    const [, { id: invitationId }] = (await admin.api(routes.listInvitations, { params })).items;
    await admin.api(routes.withdrawInvitation, { params: { ...params, invitationId } });
    expect(await statusOf(open(routes.previewInvitation, { token: tokens[0] }))).toBe(404);
    await invite('b@example.com');
    await server.sql(`UPDATE memberships SET revoked_reason = 'forgery' WHERE user_id = $1`, [second.id]);

    for (const token of [...tokens, 'nonsense'])
      expect(await statusOf(open(routes.previewInvitation, { token }))).toBe(404);
  });
});

describe('removal', () => {
  test('ends sockets, tokens and access at once, and coming back restores no case and lifts no revocation', async () => {
    const person = await server.addPerson(params.workspaceId);
    const ownCase = await server.addCase(person);
    const script = await server.addToken(person);
    const sockets = [await person.socket(), await script.socket()];
    await server.sql(`UPDATE memberships SET revoked_reason = 'forgery' WHERE user_id = $1`, [person.id]);

    await admin.api(routes.removeWorkspaceMember, about({ id: person.id.toUpperCase() }));

    await until(() => sockets.every((socket) => socket.disconnected), 5000);
    expect(await statusOf(person.api(routes.listCases, { params }))).toBe(404);
    const { workspaces } = await person.api(routes.acceptInvitation, {
      body: { token: await invite(person.email) },
    });
    expect(workspaces).toMatchObject([{ revokedReason: 'forgery' }]);
    expect(await statusOf(person.api(routes.getCase, { params: ownCase }))).toBe(404);
    expect(await statusOf(script.api(routes.getAccount))).toBe(401);
  });

  test('spares the last admin, even when two remove each other at once', async () => {
    expect((await refusalOf(admin.api(routes.removeWorkspaceMember, about(admin)))).detail).toMatch(
      /last admin/,
    );
    expect(await statusOf(setRole(admin, admin, 'member'))).toBe(409);
    const second = await server.addPerson(params.workspaceId);
    await setRole(admin, second, 'admin');

    await Promise.allSettled([
      admin.api(routes.removeWorkspaceMember, about(second)),
      setRole(second, admin, 'member'),
    ]);

    const sql = `SELECT FROM memberships WHERE workspace_id = $1 AND role = 'admin' AND removed_at IS NULL`;
    expect(await server.sql(sql, [params.workspaceId])).toHaveLength(1);
  });
});

describe('a password', () => {
  test('is changed only with the current one, which ends the other sessions', async () => {
    await open(routes.signIn, { email: admin.email, password: PASSWORD });
    const change = (currentPassword) =>
      admin.api(routes.changePassword, { body: { currentPassword, password: NEW_PASSWORD } });
    expect(await statusOf(change('wrong'))).toBe(403);
    await change(PASSWORD);

    expect(await server.sql('SELECT FROM sessions WHERE user_id = $1', [admin.id])).toHaveLength(1);
    expect(await statusOf(open(routes.signIn, { email: admin.email, password: PASSWORD }))).toBe(401);
    expect(await admin.api(routes.getAccount)).toEqual(
      await open(routes.signIn, { email: admin.email, password: NEW_PASSWORD }),
    );
  });

  test("is reset once by an admin's link, which ends every session and token", async () => {
    const person = await server.addPerson(params.workspaceId);
    const script = await server.addToken(person);
    const body = {
      token: tokenOf(await admin.api(routes.createPasswordReset, about(person))),
      password: NEW_PASSWORD,
    };

    expect((await open(routes.resetPassword, body)).id).toBe(person.id);

    expect(await statusOf(open(routes.resetPassword, body))).toBe(404);
    for (const caller of [person, script]) expect(await statusOf(caller.api(routes.getAccount))).toBe(401);
  });

  test("is not an admin's to reset where it opens another workspace, or the operator's page", async () => {
    const [person, operator] = [
      await server.addPerson(params.workspaceId),
      await server.addPerson(params.workspaceId),
    ];
    await server.sql('UPDATE users SET operator = true WHERE id = $1', [operator.id]);
    const token = tokenOf(await admin.api(routes.createPasswordReset, about(person)));
    const otherAdmin = await server.addPerson(await server.addWorkspace(), 'admin');
    await person.api(routes.acceptInvitation, {
      body: { token: await invite(person.email, 'member', otherAdmin) },
    });

    expect(await statusOf(open(routes.resetPassword, { token, password: NEW_PASSWORD }))).toBe(404);
    for (const each of [person, operator])
      expect(await statusOf(admin.api(routes.createPasswordReset, about(each)))).toBe(409);
  });
});

describe('an API token', () => {
  test('is stored hashed, shows only its own workspace and case, and expires', async () => {
    const [{ caseId }] = [await server.addCase(admin, 'Given'), await server.addCase(admin, 'Withheld')];
    await server.sql(`INSERT INTO memberships VALUES ($1, $2, 'admin')`, [
      await server.addWorkspace(),
      admin.id,
    ]);
    const script = await server.addToken(admin, { caseId });

    expect((await script.api(routes.getAccount)).workspaces).toMatchObject([{ name: 'Claims' }]);
    expect((await script.api(routes.listCases, { params })).items).toMatchObject([{ title: 'Given' }]);
    expect(JSON.stringify(await server.sql('SELECT * FROM api_tokens'))).not.toContain(script.token.slice(7));
    expect((await admin.api(routes.listApiTokens, { params })).items).toMatchObject([
      { scope: 'read', lastUsedAt: expect.any(String) },
    ]);
    await server.sql('UPDATE api_tokens SET expires_at = now() WHERE id = $1', [script.tokenId]);
    expect((await refusalOf(script.api(routes.getAccount))).detail).toMatch(/expired/);
  });

  test('is listed and revoked by its owner or an admin, and its socket ends with it', async () => {
    const [owner, colleague] = [
      await server.addPerson(params.workspaceId),
      await server.addPerson(params.workspaceId),
    ];
    const script = await server.addToken(owner);
    const socket = await script.socket();
    const revoke = (by) => by.api(routes.revokeApiToken, { params: { ...params, tokenId: script.tokenId } });

    expect((await colleague.api(routes.listApiTokens, { params })).items).toEqual([]);
    expect(await statusOf(revoke(colleague))).toBe(404);
    await revoke(admin);

    await until(() => socket.disconnected, 5000);
    expect(await statusOf(script.api(routes.getAccount))).toBe(401);
  });
});

describe('an operator', () => {
  let operator;
  beforeEach(async () => {
    operator = await server.addPerson(await server.addWorkspace());
    await server.sql('UPDATE users SET operator = true WHERE id = $1', [operator.id]);
  });

  test('creates a workspace for its first admin, and then has no way in', async () => {
    const { id, invitation } = await operator.api(routes.createWorkspace, {
      body: { name: 'Audit', adminEmail: 'first@example.com' },
    });
    const inviteSelf = () =>
      operator.api(routes.inviteWorkspaceAdmin, {
        params: { workspaceId: id },
        body: { email: operator.email },
      });
    const keptBack = tokenOf(await inviteSelf());
    const account = await open(routes.signUpByInvitation, {
      token: tokenOf(invitation),
      name: 'First',
      password: PASSWORD,
    });

    expect(account.workspaces).toMatchObject([{ id, role: 'admin' }]);
    expect(await statusOf(inviteSelf())).toBe(409);
    expect(await statusOf(operator.api(routes.acceptInvitation, { body: { token: keptBack } }))).toBe(404);
    const { items } = await operator.api(routes.listWorkspaces, { query: { limit: 1000 } });
    expect(items.find((each) => each.id === id).usage).toEqual({
      people: 1,
      admins: 1,
      storageBytes: 0,
      pendingJobs: 0,
    });
  });

  test('suspends a workspace, which ends its sockets, and resumes it', async () => {
    const socket = await admin.socket();
    await socket.emitWithAck('case.join', await server.addCase(admin));
    await operator.api(routes.changeWorkspace, { params, body: { suspended: true } });
    await until(() => socket.disconnected, 5000);
    expect((await refusalOf(admin.api(routes.listCases, { params }))).detail).toMatch(/suspended/);

    await operator.api(routes.changeWorkspace, { params, body: { suspended: false } });
    expect((await admin.api(routes.listCases, { params })).items).toHaveLength(1);
  });
});

test('sign-up is closed by default', async () => {
  const body = { name: 'Stranger', email: 'stranger@example.com', password: PASSWORD, workspaceName: 'Mine' };
  expect(await statusOf(open(routes.signUp, body))).toBe(403);
});

test('the audit log tells an admin who joins a case from one who adds a colleague, and notes refusals', async () => {
  const analyst = await server.addPerson(params.workspaceId);
  const theirCase = await server.addCase(analyst);
  await refusalOf(admin.api(routes.getCase, { params: theirCase }));
  for (const { id } of [admin, analyst]) {
    await admin.api(routes.setCaseMember, {
      params: { ...theirCase, userId: id },
      body: { role: 'analyst' },
    });
  }
  const { items } = await admin.api(routes.listAuditEntries, { params });
  expect(items.map(({ action }) => action).reverse()).toEqual([
    'case.created',
    'request.refused',
    'case.joined',
    'case-member.set',
  ]);
});

test('a reset link says at once whether it works, and using it lifts a lock-out', async () => {
  const person = await server.addPerson(params.workspaceId);
  const signIn = (password) => open(routes.signIn, { email: person.email, password });
  for (let guess = 0; guess < 10; guess++) await statusOf(signIn('wrong'));
  expect(await statusOf(signIn(PASSWORD))).toBe(429);

  const token = tokenOf(await admin.api(routes.createPasswordReset, about(person)));
  expect(await open(routes.previewPasswordReset, { token })).toEqual({ email: person.email });
  await open(routes.resetPassword, { token, password: NEW_PASSWORD });
  expect(await statusOf(open(routes.previewPasswordReset, { token }))).toBe(404);
  expect((await signIn(NEW_PASSWORD)).id).toBe(person.id);
});

test.each(['now', 'by 0.1.0'])(
  'the links of an admin revoked %s are not listed, and stay dead once reinstated',
  async (when) => {
    const [inviter, person] = [
      await server.addPerson(params.workspaceId, 'admin'),
      await server.addPerson(params.workspaceId),
    ];
    const invitation = await invite('friend@example.com', 'admin', inviter);
    const reset = tokenOf(await inviter.api(routes.createPasswordReset, about(person)));
    await invite('kept@example.com');
    const measure = { ...about(inviter), body: { reason: 'Under review' } };
    if (when === 'now') await admin.api(routes.revokeContributor, measure);
    else
      await server.sql(`UPDATE memberships SET revoked_reason = 'Earlier' WHERE user_id = $1`, [inviter.id]);
    expect((await admin.api(routes.listInvitations, { params })).items).toMatchObject([
      { email: 'kept@example.com' },
    ]);

    await admin.api(routes.reinstateContributor, measure);
    expect(await statusOf(open(routes.previewInvitation, { token: invitation }))).toBe(404);
    expect(await statusOf(open(routes.previewPasswordReset, { token: reset }))).toBe(404);
  },
);

test('a case keeps an analyst, unless an admin shuts the last one out', async () => {
  const [first, second] = [
    await server.addPerson(params.workspaceId),
    await server.addPerson(params.workspaceId),
  ];
  const inCase = await server.addCase(first);
  const on = ({ id }) => ({ params: { ...inCase, userId: id } });
  const give = (by, person, role) => by.api(routes.setCaseMember, { ...on(person), body: { role } });
  for (const by of [first, admin]) expect(await statusOf(give(by, first, 'viewer'))).toBe(409);
  expect(await statusOf(first.api(routes.removeCaseMember, on(first)))).toBe(409);

  await give(first, second, 'analyst');
  await give(first, first, 'viewer');
  await admin.api(routes.removeCaseMember, on(second));
  expect((await admin.api(routes.listCaseMembers, { params: inCase })).items).toMatchObject([
    { role: 'viewer' },
  ]);
});

test('people, cases and sources are found past the first thousand', async () => {
  await server.sql(
    `WITH u AS (INSERT INTO users (id, email, name) SELECT gen_random_uuid(), n || '@crowd.example', 'Clerk ' || n
         FROM generate_series(1, 1100) n RETURNING id),
       c AS (INSERT INTO cases (id, workspace_id, title, description)
         SELECT gen_random_uuid(), $1, 'Claim ' || n, '' FROM generate_series(1, 1100) n)
     INSERT INTO memberships (workspace_id, user_id, role) SELECT $1, id, 'member' FROM u`,
    [params.workspaceId],
  );
  const inCase = await server.addCase(admin, '100% sure');
  const records = Array.from({ length: 1100 }, (_, index) =>
    JSON.stringify({ text: `Entry ${index}.`, source: `Gazette ${index}` }),
  );
  await admin.upload(inCase, { 'press.jsonl': records.join('\n') });
  const find = async (route, query) => (await admin.api(route, { params: inCase, query })).items;

  const [clerk] = await find(routes.listWorkspaceMembers, { q: 'CLERK 1099' });
  expect(clerk.email).toBe('1099@crowd.example');
  expect(await find(routes.listWorkspaceMembers, { q: clerk.id })).toEqual([clerk]);
  expect(await find(routes.listCaseMembers, { q: 'Clerk' })).toEqual([]);
  expect(await admin.api(routes.getAuditFilters, { params, query: { q: '1099@' } })).toMatchObject({
    people: [{ id: clerk.id }],
  });
  expect(await find(routes.listCases, { q: 'claim 1100' })).toMatchObject([{ title: 'Claim 1100' }]);
  for (const query of [{ q: '%' }, { joined: 'true' }])
    expect(await find(routes.listCases, query)).toMatchObject([{ id: inCase.caseId }]);
  expect(await find(routes.listSources, { q: 'gazette 999' })).toMatchObject([{ source: 'Gazette 999' }]);
});
