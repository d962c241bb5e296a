import { routes } from '@trails/contracts';
import { Database } from '@trails/database';
import { demoCase } from '@trails/features/demo';
import { query } from '../testing/database';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

let server, workspaceId, analyst, stranger, params;
beforeAll(async () => {
  server = await startTestServer();
  workspaceId = await server.addWorkspace();
  analyst = await server.addPerson(workspaceId);
  stranger = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(analyst);
  await analyst.upload(params, harbourFiles);
  await analyst.run(params, { question: harbourQuestion });
});
afterAll(() => server.close());

const statusOf = async (call) => (await refusalOf(call)).status;

async function load(route, body?) {
  const { id } = await analyst.api(route, { params: { workspaceId }, body });
  const params = { workspaceId, caseId: id };
  await until(async () => (await analyst.api(routes.getCase, { params })).documentCounts.ready === 1);
  return params;
}

test('a case is invisible to other workspaces and to people who are not its members', async () => {
  const colleague = await server.addPerson(workspaceId);
  const admin = await server.addPerson(workspaceId, 'admin');
  const smuggled = { ...params, workspaceId: stranger.workspaceId };

  expect(await statusOf(stranger.api(routes.getCase, { params }))).toBe(404);
  expect(await statusOf(stranger.api(routes.listCaseMembers, { params: smuggled }))).toBe(404);
  expect(await statusOf(colleague.api(routes.getCase, { params }))).toBe(404);
  expect((await colleague.api(routes.listCases, { params })).items).toEqual([]);
  expect(await (await colleague.socket()).emitWithAck('case.join', params)).toMatchObject({
    problem: { status: 404 },
  });
  expect(await statusOf(admin.api(routes.listDocuments, { params }))).toBe(403);
});

test('a viewer reads and follows but cannot write, and hears nothing once removed', async () => {
  const viewer = await server.addPerson(workspaceId);
  const member = { ...params, userId: viewer.id };
  await analyst.api(routes.setCaseMember, { params: member, body: { role: 'viewer' } });
  const [socket, witness] = [await viewer.socket(), await analyst.socket()];
  for (const each of [socket, witness])
    expect(await each.emitWithAck('case.join', params)).toEqual({ ok: true });
  expect((await viewer.api(routes.getCase, { params })).fragmentCount).toBe(4);
  expect(await statusOf(viewer.api(routes.startRun, { params, body: { question: 'violins' } }))).toBe(403);

  await analyst.api(routes.removeCaseMember, { params: member });
  await analyst.run(params, { question: harbourQuestion });

  await until(() => witness.received.some(([name]) => name === 'run.ticks'));
  expect(socket.received.filter(([name]) => name === 'run.ticks')).toEqual([]);
  expect(await statusOf(viewer.api(routes.getCase, { params }))).toBe(404);
});

test('a person of another workspace cannot be added to a case', async () => {
  const request = { params: { ...params, userId: stranger.id }, body: { role: 'viewer' } };
  expect(await statusOf(analyst.api(routes.setCaseMember, request))).toBe(404);
});

test('a socket event with no declared rule is refused', async () => {
  const socket = await analyst.socket();
  expect(await socket.emitWithAck('constructor', params)).toMatchObject({
    ok: false,
    problem: { status: 404 },
  });
});

test("row-level security alone hides every other workspace's rows, and the app's role cannot lift it", async () => {
  const tables = await server.sql(`
    SELECT relname AS name, relforcerowsecurity AS forced FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'`);
  expect(tables.filter((table) => !table.forced)).toEqual([]);
  const database = new Database(server.config.appDatabaseUrl);
  const dump = (id) =>
    database.inWorkspace(id, async ({ db }) => {
      const texts = [];
      for (const { name } of tables) texts.push(await db.$queryRawUnsafe(`SELECT t::text FROM ${name} t`));
      return JSON.stringify(texts);
    });

  const [own, other] = [await dump(workspaceId), await dump(stranger.workspaceId)];
  const outside = await database.outside(({ db }) => db.fragment.count());
  await database.close();

  for (const secret of [workspaceId, analyst.id, 'Orla Quill']) {
    expect(own).toContain(secret);
    expect(other).not.toContain(secret);
  }
  expect(outside).toBe(0);
  const lift = query(server.config.appDatabaseUrl, 'ALTER TABLE fragments DISABLE ROW LEVEL SECURITY');
  await expect(lift).rejects.toThrow('must be owner');
});

test('the demo loads, and its export loads again as the same case', async () => {
  const exported = await analyst.api(routes.exportCase, { params: await load(routes.createDemoCase) });
  const again = await analyst.api(routes.exportCase, { params: await load(routes.importCase, exported) });

  const texts = (file) => file.fragments.map((fragment) => fragment.text).sort();
  expect(texts(exported)).toEqual(texts(demoCase));
  expect(exported.links).toHaveLength(demoCase.links.length);
  expect(exported.hypotheses).toEqual(demoCase.hypotheses);
  // An imported document is other bytes, and so has another id.
  const [before, after] = [exported, again].map((file) =>
    JSON.stringify(file).replaceAll(file.documents[0].id, ''),
  );
  expect(after).toEqual(before);
});

test('validation names an unreachable fragment and a dangling link', async () => {
  const loaded = await load(routes.importCase, {
    format: 'pheromone-trails-case',
    version: 1,
    title: 'Faults',
    fragments: [
      { id: 'coast', text: 'a quiet coast' },
      { id: 'town', text: 'a busy town' },
      { id: 'island', text: 'nothing leads here' },
    ],
    links: [
      { from: 'coast', to: 'town', type: 'causes', strength: 1, reason: 'a road' },
      { from: 'island', to: 'ghost', type: 'causes', strength: 1, reason: 'a typing mistake' },
    ],
  });
  const { items } = await analyst.api(routes.validateCase, { params: loaded });
  expect(items.find((problem) => problem.kind === 'dangling-link').message).toContain('ghost');
  expect(items.filter((problem) => problem.kind === 'unreachable-fragment')).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('island') }),
  );
});

test('an unreadable file is listed with its reason, and the same bytes are one document', async () => {
  const params = await server.addCase(analyst);
  const documents = await analyst.upload(params, {
    'notes/naïve.txt': 'A note.',
    'copy.txt': 'A note.',
    'program.exe': new Uint8Array([77, 90, 0, 1, 2]),
  });
  expect(documents).toHaveLength(2);
  expect(documents.find(({ status }) => status === 'ready').names).toEqual(['notes/naïve.txt', 'copy.txt']);
  expect(documents.find(({ status }) => status === 'failed').failureReason).toContain('.exe');
});

test('paging returns each document once', async () => {
  const first = await analyst.api(routes.listDocuments, { params, query: { limit: 3 } });
  const rest = await analyst.api(routes.listDocuments, {
    params,
    query: { limit: 3, cursor: first.nextCursor },
  });
  expect([...first.items, ...rest.items].flatMap(({ names }) => names).sort()).toEqual(
    Object.keys(harbourFiles).sort(),
  );
  expect(rest.nextCursor).toBeNull();
});
