import { randomUUID } from 'node:crypto';
import { routes, socketEvents } from '@trails/contracts';
import { Pool } from 'pg';
import { startTestServer } from '../testing/server';
import { callRoute } from './testing/calls';
import { cast, stage } from './testing/cast';

// Who may do what, written out apart from the server's own rules. A rule that is not here fails the test.
const tokens = 'readToken writeToken adminToken';
const inCase = `viewer analyst revoked viewersAdminToken ${tokens}`;
const overseers = 'reviewer admin revokedAdmin';
const inWorkspace = `${inCase} ${overseers} otherCase`;
const signedIn = Object.keys(cast)
  .filter((name) => cast[name])
  .join(' ');
const allowed = {
  public: `${signedIn} signedOut`,
  'signed-in': signedIn,
  operator: 'operator',
  'workspace:member': inWorkspace,
  'workspace:contribute': `viewer analyst otherCase reviewer admin viewersAdminToken ${tokens}`,
  'workspace:oversee': `${overseers} ${tokens}`,
  'workspace:admin': 'admin adminToken',
  'case:read': inCase,
  'case:write': `analyst ${tokens}`,
  'case:manage': 'analyst admin adminToken',
  'case:oversee': `${inCase} ${overseers}`,
  'case:admin': 'admin adminToken',
};

const has = (names, name) => names.split(' ').includes(name);
const changes = ({ method, readOnly, access }) =>
  !readOnly && (method ? method !== 'GET' : access === 'case:write');

function expected(rule, name) {
  if (rule.access === 'public') return 'allowed';
  if (name === 'signedOut') return 401;
  if (name === 'otherCaseToken' && rule.allowCaseTokens) return 'allowed';
  const [level, aboutSomething] = rule.access.split(':');
  const sees = level === 'case' ? `${inCase} ${overseers}` : `${inWorkspace} otherCaseToken`;
  if (aboutSomething && !has(sees, name)) return 404;
  if (!has(allowed[rule.access], name)) return 403;
  if (!cast[name].token || rule.allowTokens) return 'allowed';
  return !aboutSomething || rule.sessionOnly || (name === 'readToken' && changes(rule)) ? 403 : 'allowed';
}

const GUARD_REFUSAL = new RegExp(
  '^(Sign in first|There is no such (case|workspace)\\.|Only .* may do this\\.|Your write access|This API token|' +
    'This workspace is suspended|This case is closed)',
);

/** Whoever gets past the guard may still be refused by the handler, for the made-up input. */
function outcomeOf(problem) {
  if (problem?.status >= 500 && problem.status !== 502 && problem.status !== 503) return problem.status;
  return GUARD_REFUSAL.test(problem?.detail ?? '') ? problem.status : 'allowed';
}

let server;
let client;
const stages = new Map();

beforeAll(async () => {
  server = await startTestServer();
  await server.stopWorker();
  client = new Pool({ connectionString: server.database.ownerUrl });
});
afterAll(async () => {
  await client.end();
  await server.close();
});

async function call(route, name, state = {}) {
  const key = JSON.stringify([name, state]);
  if (!stages.has(key)) stages.set(key, await stage(client, cast[name], state));
  const { params, headers } = stages.get(key);
  const { status, text } = await callRoute(server.url, route, headers, params, { withBody: false });
  if (status < 400 && route.method !== 'GET') stages.delete(key);
  return status < 400 ? undefined : JSON.parse(text);
}

async function send(event, name) {
  const { params, headers } = await stage(client, cast[name]);
  const socket = await server
    .visitor()
    .socket(headers)
    .catch((error) => error);
  if (socket instanceof Error) return { status: 401, detail: socket.message };
  const { problem } = await socket.emitWithAck(event, params);
  socket.close();
  return problem;
}

async function expectOutcomes(rule, attempt) {
  expect(Object.keys(allowed)).toContain(rule.access);
  const names = Object.keys(cast);
  const outcomes = await Promise.all(names.map(async (name) => [name, outcomeOf(await attempt(name))]));
  expect(Object.fromEntries(outcomes)).toEqual(
    Object.fromEntries(names.map((name) => [name, expected(rule, name)])),
  );
}

test.each(Object.entries(routes))('%s admits exactly whom its rule names', async (_, route) => {
  // A rule that is looser than the path would leave the ids in the path unchecked.
  if (route.path.includes(':caseId')) expect(route.access).toMatch(/^case:/);
  if (route.path.includes(':workspaceId')) expect(route.access).toMatch(/^(case:|workspace:|operator)/);
  await expectOutcomes(route, (name) => call(route, name));

  if (!route.access.includes(':')) return;
  expect(outcomeOf(await call(route, 'adminToken', { suspended: true }))).toBe(403);
  if (route.access !== 'case:write') return;
  expect(outcomeOf(await call(route, 'analyst', { closed: true }))).toBe(changes(route) ? 409 : 'allowed');
});

test.each(Object.entries(socketEvents))(
  'the socket event %s admits exactly whom its rule names',
  async (event, rule) => {
    await expectOutcomes(rule, (name) => send(event, name));
  },
);

test('a socket event with no rule is refused', async () => {
  for (const event of ['case.spy', 'constructor']) expect((await send(event, 'admin')).status).toBe(404);
});

test('a hidden case and an absent one get the same answer', async () => {
  const { params, headers } = await stage(client, cast.otherCase);
  const read = (known) => callRoute(server.url, routes.getCase, headers, known);
  const hidden = await read(params);
  expect(hidden.status).toBe(404);
  expect(await read({ ...params, caseId: randomUUID() })).toEqual(hidden);
  expect(await read({ ...params, workspaceId: randomUUID() })).toEqual(hidden);
});
