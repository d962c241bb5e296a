import { routes } from '@trails/contracts';
import { Database } from '@trails/database';
import { query } from '../testing/database';
import { refusalOf, until } from '../testing/person';
import { PASSWORD, startTestServer } from '../testing/server';
import { callRoute } from './testing/calls';

/** In the secret case's evidence, file names, description, question and comment, and nowhere else. */
const CANARY = 'Zanzibar';
const evidence = {
  [`${CANARY}-log.txt`]: `Orla Quill signed out the ${CANARY} violins on the night of the storm.`,
  'roster.txt': `Orla Quill drives the ${CANARY} van for Brandt Haulage.`,
  [`${CANARY}.pdf`]: `%PDF-1.4 ${CANARY} is damaged`,
};
const mentionsCanary = new RegExp(CANARY, 'i');

let server;
let analyst;
let secret;
let ids;
let logged = '';
let secrets;

const quiet = () => until(async () => (await server.sql('SELECT FROM outbox_jobs')).length === 0);

beforeAll(async () => {
  jest.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((logged += text)));
  server = await startTestServer({ LOG_LEVEL: 'info' });
  const workspaceId = await server.addWorkspace();
  analyst = await server.addPerson(workspaceId);
  const admin = await server.addPerson(workspaceId, 'admin');
  const params = (secret = await server.addCase(analyst));
  await analyst.api(routes.editCase, { params, body: { description: CANARY } });
  await analyst.upload(params, evidence);
  const run = await analyst.run(params, { question: `Who took the ${CANARY} violins?` });
  const { id: fragmentId, documentId } = run.fragments[0];
  const comment = await analyst.api(routes.createComment, {
    params,
    body: { target: { fragmentId }, text: CANARY },
  });
  await analyst.api(routes.saveToCasebook, { params, body: { fragmentId, tags: [CANARY] } });
  const { token } = await server.addToken(analyst);
  const invitation = await admin.api(routes.createInvitation, { params, body: { email: 'new@example.com' } });
  await (await analyst.socket()).emitWithAck('case.join', params);
  await server.visitor().api(routes.signIn, { body: { email: analyst.email, password: PASSWORD } });
  await quiet();
  ids = { runId: run.id, hypothesisId: run.hypothesisId, fragmentId, documentId, commentId: comment.id };
  ids.entityId = (await analyst.api(routes.listEntities, { params, query: { fragmentId } })).items[0].id;
  secrets = { token, invitation, cookie: analyst.cookie.split('=')[1] };
});
afterAll(async () => {
  await server.close();
  jest.restoreAllMocks();
});

const tablesWith = async (column) =>
  (
    await server.sql(
      `SELECT table_name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = $1 ORDER BY 1`,
      [column],
    )
  ).map((row) => row.table_name);

async function snapshotOfSecretCase() {
  const rows = {};
  for (const table of (await tablesWith('case_id')).filter((name) => !/audit|presences/.test(name))) {
    rows[table] = await server.sql(`SELECT t::text FROM ${table} t WHERE case_id = $1 ORDER BY 1`, [
      secret.caseId,
    ]);
  }
  return rows;
}

/** The names of the routes whose reply holds the canary. */
async function leaksTo(person, known, isTried) {
  const leaks = [];
  for (const [name, route] of Object.entries(routes).filter(([, each]) => isTried(each))) {
    for (const fillOptional of [false, true]) {
      const { status, text } = await callRoute(server.url, route, person.headers, { ...known, fillOptional });
      if (status === 500 || mentionsCanary.test(text)) leaks.push(name);
    }
  }
  return leaks;
}

const reads = (route) => route.method === 'GET';

test("the probe finds the canary for the case's own analyst", async () => {
  expect(await leaksTo(analyst, { ...secret, ...ids }, reads)).toEqual(
    expect.arrayContaining([
      'getRun',
      'getFragment',
      'listComments',
      'listCasebook',
      'getCasebookIndex',
      'listDocuments',
    ]),
  );
});

test.each(['admin', 'reviewer', 'member'])(
  'no route shows evidence to a workspace %s outside the case',
  async (role) => {
    const outsider = await server.addPerson(secret.workspaceId, role);
    expect(await leaksTo(outsider, { ...secret, ...ids, userId: analyst.id }, reads)).toEqual([]);
  },
);

test.each(['the same', 'another'])(
  "ids from a hidden case do nothing in one's own case, in %s workspace",
  async (which) => {
    const intruder = await server.addPerson(
      which === 'another' ? await server.addWorkspace() : secret.workspaceId,
      'admin',
    );
    const own = await server.addCase(intruder);
    await intruder.upload(own, { 'own.txt': 'Orla Quill took some violins.' });
    const before = await snapshotOfSecretCase();
    const isTried = (route) =>
      route.access.startsWith('case:') && ![routes.deleteCase, routes.setCaseClosed].includes(route);

    expect(await leaksTo(intruder, { ...own, ...ids }, isTried)).toEqual([]);

    await quiet();
    expect(await snapshotOfSecretCase()).toEqual(before);
  },
);

test('a file that a hidden case already has is treated like any new file', async () => {
  const colleague = await server.addPerson(secret.workspaceId);
  const params = await server.addCase(colleague);
  await server.stopWorker();
  const [document] = await colleague.send(params, { 'mine.txt': evidence['roster.txt'] });
  await server.startWorker();
  expect(document).toMatchObject({ names: ['mine.txt'], status: 'pending', fragmentCount: 0 });
  await quiet();
});

describe("with the application's filters taken away", () => {
  let database;
  beforeAll(() => (database = new Database(server.config.appDatabaseUrl)));
  afterAll(() => database.close());

  const tablesShowingSecrets = async (db) => {
    const showing = [];
    for (const table of await tablesWith('workspace_id')) {
      const rows = await db.$queryRawUnsafe(
        `SELECT 1 FROM ${table} WHERE workspace_id = '${secret.workspaceId}'`,
      );
      if (rows.length > 0) showing.push(table);
    }
    return showing;
  };

  test('every table has forced row-level security, and the application owns none', async () => {
    const unprotected = await server.sql(
      `SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm')
       AND (NOT (relrowsecurity AND relforcerowsecurity) OR relowner = $1::regrole)`,
      [`${server.database.name}_app`],
    );
    expect(unprotected).toEqual([]);
  });

  test("one workspace's transaction sees no row, person or session of another's", async () => {
    expect(
      (await database.inWorkspace(secret.workspaceId, ({ db }) => tablesShowingSecrets(db))).length,
    ).toBeGreaterThan(10);
    const workspaceId = await server.addWorkspace();
    await database.inWorkspace(workspaceId, async ({ db }) => {
      expect(await tablesShowingSecrets(db)).toEqual([]);
      expect([await db.user.count(), await db.session.count(), await db.workspace.count()]).toEqual([
        0, 0, 1,
      ]);
      expect((await db.run.updateMany({ data: { archived: true } })).count).toBe(0);
    });
    const intrusion = database.inWorkspace(workspaceId, ({ db }) =>
      db.hypothesis.create({ data: { ...secret, text: 'Planted', framings: [] } }),
    );
    await expect(intrusion).rejects.toThrow(/row-level security/);
  });

  test('outside any workspace, as on a connection that has just served one, no evidence shows', async () => {
    for (const table of await database.outside(({ db }) => tablesShowingSecrets(db))) {
      expect(JSON.stringify(await server.sql(`SELECT t::text FROM ${table} t`))).not.toMatch(mentionsCanary);
    }
    expect(
      await database.outside(async ({ db }) => [await db.fragment.count(), await db.case.count()]),
    ).toEqual([0, 0]);
    await expect(query(server.config.queueDatabaseUrl, 'SELECT FROM public.fragments')).rejects.toThrow(
      /permission denied/,
    );
  });

  test("a worker finds nothing for a job that names another workspace's run", async () => {
    const { id: runId } = await analyst.run(secret, { question: 'Who drives?', stepped: true });
    await quiet();
    await server.sql(`UPDATE runs SET status = 'queued', target_tick = NULL WHERE id = $1`, [runId]);
    const deliverAs = async (workspaceId) => {
      await server.sql(
        `INSERT INTO outbox_jobs (id, workspace_id, case_id, name, subject_id, created_at)
         VALUES (gen_random_uuid(), $1, $2, 'run.advance', $3, '2000-01-01')`,
        [workspaceId, secret.caseId, runId],
      );
      await quiet();
      return (await analyst.api(routes.getRun, { params: { ...secret, runId } })).status;
    };
    expect(await deliverAs(await server.addWorkspace())).toBe('queued');
    expect(await deliverAs(secret.workspaceId)).toBe('finished');
  });
});

test('the log holds no evidence and no secret, though a query that quotes evidence fails', async () => {
  await server.sql(`ALTER TABLE comments ADD CHECK (text NOT LIKE '%fails%')`);
  const body = { target: { fragmentId: ids.fragmentId }, text: `${CANARY} fails` };
  const problem = await refusalOf(analyst.api(routes.createComment, { params: secret, body }));
  await callRoute(server.url, routes.searchFragments, analyst.headers, { ...secret, q: CANARY });

  expect(problem.status).toBe(500);
  expect(logged).toContain('A request failed');
  expect(logged + problem.detail).not.toMatch(mentionsCanary);
  for (const value of [PASSWORD, secrets.token, secrets.cookie, secrets.invitation.url.split('.').at(-1)]) {
    expect(logged).not.toContain(value);
  }
});

test('deleting the case, then the workspace, leaves no row of either', async () => {
  const admin = await server.addPerson(secret.workspaceId, 'admin');
  const remaining = async (column, id) => {
    const tables = [];
    for (const table of await tablesWith(column)) {
      if ((await server.sql(`SELECT FROM ${table} WHERE ${column} = $1`, [id])).length > 0)
        tables.push(table);
    }
    return tables;
  };
  await admin.api(routes.deleteCase, { params: secret });
  expect(await remaining('case_id', secret.caseId)).toEqual(['audit_entries']);

  await server.sql('UPDATE users SET operator = true WHERE id = $1', [admin.id]);
  expect((await refusalOf(admin.api(routes.deleteWorkspace, { params: secret }))).detail).toMatch(/Suspend/);
  await admin.api(routes.changeWorkspace, { params: secret, body: { suspended: true } });
  await admin.api(routes.deleteWorkspace, { params: secret });
  expect(await remaining('workspace_id', secret.workspaceId)).toEqual([]);
});
