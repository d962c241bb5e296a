import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { routes, routeUrl } from '@trails/contracts';
import { harbourFiles, harbourQuestion as question } from '../testing/evidence';
import { startTestServer } from '../testing/server';

const clients = [];
let server, analyst, params, caseId, other;
beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace());
  [params, other] = [await server.addCase(analyst, 'Harbour'), await server.addCase(analyst, 'Other')];
  caseId = params.caseId;
  await analyst.upload(params, harbourFiles);
});
afterAll(async () => {
  await Promise.all(clients.map((client) => client.close()));
  await server.close();
});

async function connect(token, options = {}) {
  const client = new Client({ name: 'spec', version: '1' }, options);
  const url = new URL(routeUrl(routes.callMcp, { params }), server.url);
  await client.connect(
    new StreamableHTTPClientTransport(url, {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  );
  clients.push(client);
  return async (name, values = {}) => {
    const reply = await client.callTool({ name, arguments: values });
    return reply.isError ? reply.content[0].text : reply.structuredContent;
  };
}
const agent = async (person, grant, options?) =>
  connect((await server.addToken(person, grant)).token, options);

test.each(['legacy', 'auto'])(
  'an agent searches, reads, asks what-if and verifies (%s protocol)',
  async (mode) => {
    const call = await agent(analyst, { scope: 'write' }, { versionNegotiation: { mode } });
    expect((await call('list_cases')).items.map(({ title }) => title)).toEqual(['Other', 'Harbour']);

    const run = await call('search', { caseId, question });
    const bridge = run.fragments.find(({ document }) => document === 'staff/roster.txt');
    const varied = await call('what_if', { caseId, runId: run.runId, suppressed: [bridge.id] });

    expect(run.corridors[0].steps.map((step) => step.fragmentId)).toContain(bridge.id);
    expect(varied.status).toBe('finished');
    expect(varied.fragments).not.toContainEqual(bridge);
    expect(await call('read_fragment', { caseId, fragmentId: bridge.id })).toMatchObject({
      text: harbourFiles['staff/roster.txt'],
    });
    await call('save_to_casebook', { caseId, fragmentId: bridge.id, quote: 'second van', tags: ['van'] });
    expect((await call('read_casebook', { caseId, tag: 'van' })).items).toMatchObject([
      { quote: { text: 'second van' } },
    ]);
    const checked = await analyst.api(routes.verifyRun, { params: { ...params, runId: run.runId } });
    expect(await call('verify', { caseId, runId: run.runId })).toEqual(checked);
    expect(JSON.stringify(checked)).toContain(run.hash);
  },
);

test('an agent reads a table, cross-matches its column, and asks within a search', async () => {
  const own = await server.addCase(analyst, 'Tables');
  await analyst.upload(own, { ...harbourFiles, 'staff.csv': 'Name,Post\nPetra Quill,guard\nBo Lund,guard' });
  const connected = await agent(analyst, { scope: 'write', caseId: own.caseId });
  const call = (name, values = {}) => connected(name, { caseId: own.caseId, ...values });
  const gridId = (await call('list_tables')).items[0].id;
  const from = { gridId, columns: [0] };

  expect((await call('read_table', { gridId, sort: { column: 0 } })).items[0].cells).toEqual([
    'Bo Lund',
    'guard',
  ]);
  expect((await call('count_table', { gridId, column: 1 })).items).toEqual([{ value: 'guard', count: 2 }]);
  expect((await call('cross_match', { from, mode: 'surname' })).items[0].forms[0].text).toBe('Orla Quill');
  expect((await call('list_match_hits', { value: 'Bo Lund' })).items).toMatchObject([
    { document: 'staff.csv' },
  ]);
  expect(await call('search_text', { q: 'van OR' })).toContain('At character 5');
  const run = await call('search', { question, within: 'file:manifest' });
  expect(run.fragments.map(({ document }) => document)).toEqual(['manifest.txt']);
});

test('an agent reads the chronology, a thread, and who wrote to whom', async () => {
  const mail =
    'From: Orla Quill <orla@quay.example>\nTo: Ivo Brandt <ivo@quay.example>\nDate: Wed, 6 Mar 2024 17:00:00 +0100\nSubject: Van\n\nThe van left yesterday.';
  await analyst.upload(other, { 'van.eml': mail });
  const call = await agent(analyst, { scope: 'read' });
  const items = async (tool, more = {}) => (await call(tool, { caseId: other.caseId, ...more })).items;
  expect(await items('read_chronology')).toMatchObject([
    { inWords: '5 Mar 2024' },
    { inWords: '6 Mar 2024, 17:00 (UTC+1)' },
  ]);
  const [{ id: fragmentId }] = await items('list_threads', { from: 'Orla Quill' });
  expect(await items('read_thread', { fragmentId })).toMatchObject([
    { fragments: [{ document: 'van.eml' }] },
  ]);
  expect(await items('who_wrote_to_whom')).toMatchObject([{ to: { label: 'Ivo Brandt' }, count: 1 }]);
});

test("tools keep to the token's scope and case, and to its owner's membership", async () => {
  const reader = await agent(analyst, { scope: 'read', caseId });
  const outsider = await agent(await server.addPerson(params.workspaceId), { scope: 'write' });

  expect((await reader('list_cases')).items.map(({ title }) => title)).toEqual(['Harbour']);
  expect((await reader('search_text', { caseId, q: 'violins' })).items).toMatchObject([
    { document: 'manifest.txt' },
  ]);
  expect(await reader('search', { caseId, question })).toContain('read scope');
  expect(await reader('search_text', { caseId: other.caseId, q: 'violins' })).toBe('There is no such case.');
  expect(await outsider('search_text', { caseId, q: 'violins' })).toBe('There is no such case.');
  await expect(connect('trails_wrong')).rejects.toThrow();
});

test.each([
  '/.well-known/oauth-protected-resource/api/mcp',
  '/.well-known/oauth-authorization-server',
  '/w/.well-known/openid-configuration',
])('a client that looks for OAuth at %s is told that there is none', async (path) => {
  const reply = await fetch(server.url + path);
  expect([reply.status, reply.headers.get('content-type')]).toEqual([404, expect.stringContaining('json')]);
});

test('an agent lists entities, reads one and follows its mentions', async () => {
  const call = await agent(analyst, { scope: 'read' });
  const [{ id: entityId }] = (await call('list_entities', { caseId, q: 'quill' })).items;
  const { ties } = await call('read_entity', { caseId, entityId });
  const shared = await call('list_mentions', { caseId, entityId, with: ties[0].entity.id });
  expect(ties).toMatchObject([{ entity: { label: 'Brandt Haulage' }, sharedCount: 1 }]);
  expect(shared.items).toMatchObject([{ document: 'staff/roster.txt' }]);
});
