import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describeTie, routes, routeUrl } from '@trails/contracts';
import { DOMParser } from 'linkedom';
import sharp from 'sharp';
import { chartFiles } from '../testing/chart-case';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';

let server, admin, params, documents, ids;

const draw = (body = {}) => admin.api(routes.drawChart, { params, body });
const line = (from, to, rest = {}) =>
  admin.api(routes.readLine, { params, body: { from: ids[from], to: ids[to], ...rest } });
const pathsOf = ({ result }) => result.corridors.map(({ steps }) => steps.map(({ tie }) => describeTie(tie)));
const passageOf = async (name) => {
  const { id: documentId } = documents.find(({ names }) => names[0] === name);
  return (await admin.api(routes.listFragments, { params: { ...params, documentId } })).items[0];
};
const connect = async (from, to) =>
  admin.settled(
    params,
    (await admin.api(routes.startConnection, { params, body: { from: ids[from], to: ids[to] } })).id,
  );

beforeAll(async () => {
  server = await startTestServer();
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(admin);
  documents = await admin.upload(params, chartFiles);
  ids = Object.fromEntries((await draw()).nodes.map(({ id, label }) => [label, id]));
});
afterAll(() => server.close());

it('ranks one private mail above three to all staff, with kinds, directions and days', async () => {
  const { items } = await admin.api(routes.listNeighbours, {
    params,
    body: { entityId: ids['Ines Harrow'] },
  });
  expect(items[0].entity.label).toBe('Orla Quill');
  expect(items.find(({ entity }) => entity.label === 'Tomas Reed').line.ties).toMatchObject([
    { kind: 'wrote-to', from: ids['Ines Harrow'], count: 3, first: '2024-03-11', last: '2024-03-13' },
  ]);
  expect((await line('Tomas Reed', 'Petra Lindqvist')).line).toBeNull();
  const later = await line('Ines Harrow', 'Tomas Reed', { filter: { from: '2024-03-12' }, order: 'date' });
  expect(later.items.map(({ date }) => date.slice(0, 10))).toEqual(['2024-03-12', '2024-03-13']);
});

it('counts a reprint once, and opens the words that show a line', async () => {
  const { line: found, items } = await line('Viktor Szabo', 'Orla Quill');
  expect(found.ties).toMatchObject([{ kind: 'same-sentence', count: 1 }]);
  expect(items).toMatchObject([{ repeatCount: 1 }]);
  expect(items[0].fragment.text.slice(items[0].start, items[0].end).trim()).toBe(chartFiles['gazette.txt']);
  const family = await line('Viktor Szabo', 'Anton Szabo');
  expect(family.items.map(({ kind, from }) => `${kind} ${from.label}`).sort()).toEqual([
    'same-surname Anton Szabo',
    'same-surname Viktor Szabo',
  ]);
});

it('expands a node and leaves the others where they are', async () => {
  const nodes = [{ id: ids['Orla Quill'], x: 7, y: -9 }, { id: 'e0000000000000000' }];
  const chart = await draw({ nodes, expand: ids['Orla Quill'], filter: { kinds: ['wrote-to'] } });
  expect(chart).toMatchObject({
    nodes: [{ x: 7, y: -9, inFocus: true }, { label: 'Ines Harrow' }],
    missingNodeCount: 1,
  });
  expect((await refusalOf(draw({ filter: { from: '2024-02-02', to: '2024-02-01' } }))).detail).toMatch(
    /last day/,
  );
});

it('finds paths as a run that verifies, varies and adds nothing to the commons', async () => {
  const run = await connect('Viktor Szabo', 'Ines Harrow');
  expect(pathsOf(run)[0]).toEqual([
    'Viktor Szabo and Orla Quill are named in one sentence',
    'Ines Harrow wrote to Orla Quill',
  ]);
  expect(run.result.answer.quotes.map(({ text }) => text)).toEqual([
    chartFiles['gazette.txt'],
    expect.stringMatching(/^From: .*\nTo: Orla/),
  ]);
  const inRun = { ...params, runId: run.id };
  expect(await admin.api(routes.verifyRun, { params: inRun })).toMatchObject({ outcome: 'same' });
  const suppressed = [run.result.answer.fragmentIds[1]];
  const without = await admin.settled(
    params,
    (await admin.api(routes.startWhatIf, { params: inRun, body: { suppressed } })).id,
  );
  expect(without.result).toMatchObject({ answer: { status: 'not-found' }, corridors: [] });
  expect(
    pathsOf(await admin.run(params, { question: 'How is Viktor Szabo linked to Ines Harrow?' })),
  ).toEqual(pathsOf(run));
  expect(await server.sql('SELECT 1 FROM deposits')).toEqual([]);
  expect(
    (await refusalOf(admin.api(routes.startDrill, { params, body: { hypothesisId: run.hypothesisId } })))
      .detail,
  ).toMatch(/leaves no trails/);
  expect((await refusalOf(connect('Ines Harrow', 'Ines Harrow'))).status).toBe(422);
});

it('exports a picture, GraphML and FollowTheMoney with text kept as text', async () => {
  const label = '<b>pays</b> & "more"';
  const body = {
    from: ids['Tomas Reed'],
    to: ids['Greta Mossberg'],
    label,
    fragmentId: (await passageOf('crew.csv')).id,
  };
  await admin.api(routes.drawRelation, { params, body });
  const file = async (format) => {
    const reply = await fetch(server.url + routeUrl(routes.exportChart, { params }), {
      method: 'POST',
      headers: { ...admin.headers, 'content-type': 'application/json' },
      body: JSON.stringify({ format, view: {} }),
    });
    return Buffer.from(await reply.arrayBuffer());
  };
  const texts = async (format, selector) =>
    [
      ...new DOMParser().parseFromString(String(await file(format)), 'text/xml').querySelectorAll(selector),
    ].map((each) => each.textContent);
  expect(await texts('svg', 'text')).toEqual(expect.arrayContaining([label, 'Orla Quill', 'wrote to ×3']));
  expect(await texts('graphml', 'edge data')).toEqual(expect.arrayContaining([label, 'crew.csv, row 2']));
  expect(await sharp(await file('png')).metadata()).toMatchObject({ format: 'png' });
  const things = String(await file('ftm'))
    .trim()
    .split('\n')
    .map((each) => JSON.parse(each));
  const { subject } = things.find(({ properties }) => properties.role?.[0] === label).properties;
  expect(things.find(({ id }) => id === subject[0])).toMatchObject({
    schema: 'Person',
    properties: { name: ['Tomas Reed'] },
  });
});

it('saves a chart for the team, and refuses to save over what one has not seen', async () => {
  const fields = { title: 'Harbour', view: { nodes: [{ id: ids['Orla Quill'], x: 1, y: 2 }] } };
  const { id: chartId } = await admin.api(routes.saveChart, { params, body: fields });
  const change = () =>
    admin.api(routes.changeChart, {
      params: { ...params, chartId },
      body: { ...fields, title: 'Pier', revision: 1 },
    });
  expect(await change()).toMatchObject({ title: 'Pier', revision: 2 });
  expect((await refusalOf(change())).status).toBe(409);
  await admin.api(routes.deleteChart, { params: { ...params, chartId } });
  expect((await admin.api(routes.listCharts, { params })).items).toEqual([]);
});

it('answers an agent that gives names', async () => {
  const { token } = await server.addToken(admin, { scope: 'write' });
  const client = new Client({ name: 'spec', version: '1' });
  const url = new URL(routeUrl(routes.callMcp, { params }), server.url);
  await client.connect(
    new StreamableHTTPClientTransport(url, {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  );
  const call = async (name, values): Promise<any> =>
    (await client.callTool({ name, arguments: { caseId: params.caseId, ...values } })).structuredContent;
  const ends = { from: 'Viktor Szabo', to: 'Orla Quill' };
  expect((await call('connect', ends)).corridors[0].steps[0].quote).toBe(chartFiles['gazette.txt']);
  expect((await call('read_tie', ends)).items[0].tie).toMatch(/named in one sentence/);
  expect((await call('list_ties', { entity: 'Ines Harrow' })).items[0].entity.label).toBe('Orla Quill');
  expect((await call('read_chart', { entities: Object.values(ends) })).lines).toHaveLength(1);
  await client.close();
});

it('walks a drawn relation, and erases it, the names in runs and quotations in notes with their source', async () => {
  const source = await passageOf('court.txt');
  const body = {
    from: ids['Zephyr Vantongeren'],
    to: ids['Hanna Brightwell'],
    label: 'lends to',
    fragmentId: source.id,
  };
  await admin.api(routes.drawRelation, { params, body });
  await admin.api(routes.saveChart, { params, body: { title: 'Debts', note: source.text, view: {} } });
  const run = await connect('Zephyr Vantongeren', 'Ines Harrow');
  expect(pathsOf(run).flat().join()).toContain('“lends to” Hanna Brightwell');
  await connect('Viktor Szabo', 'Hanna Brightwell');

  await admin.api(routes.eraseDocument, { params: { ...params, documentId: source.documentId } });
  for (const table of ['runs', 'hypotheses', 'charts', 'relations'])
    expect(JSON.stringify(await server.sql(`SELECT * FROM ${table}`))).not.toMatch(
      /zephyr|vantongeren|lends to/i,
    );
  expect((await admin.settled(params, run.id)).request.question).toBe('[erased]');
});
