import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion as question } from '../testing/evidence';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';

let server, analyst, params;

const staff = [
  'First name,Last name,Hired,Pay,Note',
  'Petra,Quill,25/01/2020,"1,200.50",',
  'Bo,Lund,03/02/2019,900,=1+1; Pay: none',
  'Anna,Roe,,"(40)",guard',
  'Cy,Lund,01/03/2020,,Guard',
].join('\n');
const files = {
  ...harbourFiles,
  'staff.csv': staff,
  'tip.txt': '2024-05-01\n\nLund, Bo paid Anne Roe for a van.',
};

const call = (route, request = {}, more = {}) =>
  analyst.api(route, { params: { ...params, ...more }, ...request });
const filesOf = ({ items }) => items.map(({ documentName }) => documentName).sort();
const lines = async (reply) => (await (await reply).text()).trim().split('\r\n');

beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(analyst);
  await analyst.upload(params, files);
});
afterAll(() => server.close());

it('reads q alike wherever it is taken, and says where it cannot', async () => {
  for (const route of [routes.searchFragments, routes.listUnread]) {
    const found = await call(route, { query: { q: '(violin OR Petra OR Lund) -file:staff.csv' } });
    expect(filesOf(found)).toEqual(['manifest.txt', 'tip.txt']);
    expect(await refusalOf(call(route, { query: { q: 'van (pier' } }))).toMatchObject({
      status: 400,
      detail: expect.stringContaining('At character 5: this bracket is never closed'),
    });
  }
});

it('counts all the hits by facet, and exports them all', async () => {
  const query = { q: 'Lund', limit: 1 };
  const { facets } = await call(routes.searchFragments, { query });
  expect(facets.find(({ field }) => field === 'type').values).toEqual([
    { value: 'csv', count: 2, filter: 'type:csv' },
    { value: 'txt', count: 1, filter: 'type:txt' },
  ]);
  const [, ...rows] = await lines(call(routes.exportHits, { query: { q: 'Lund', sort: 'newest' } }));
  expect(rows.filter((row) => row.includes('"staff.csv"'))).toHaveLength(2);
  expect(rows[0]).toContain('"tip.txt"');
});

it("limits a run to a search's hits, and verifies and varies it like any other", async () => {
  const q = 'van -file:roster';
  const run = await analyst.run(params, { question, scope: { q } });
  const hits = (await call(routes.searchFragments, { query: { q } })).items.map(({ id }) => id);
  expect(run.result.ranking.length).toBeGreaterThan(0);
  expect(hits).toEqual(expect.arrayContaining(run.fragments.map(({ id }) => id)));
  expect(await call(routes.verifyRun, {}, { runId: run.id })).toMatchObject({ outcome: 'same' });
  const varied = await call(routes.startWhatIf, { body: { suppressed: [hits[0]] } }, { runId: run.id });
  expect(varied.request.scope).toEqual(run.request.scope);
  expect((await refusalOf(call(routes.startRun, { body: { question, scope: { q: 'OR' } } }))).status).toBe(
    400,
  );
});

describe('a table', () => {
  let gridId;
  beforeAll(async () => (gridId = (await call(routes.listGrids, { query: {} })).items[0].id));
  const firstNames = async (body) =>
    (await call(routes.readGrid, { body, query: {} }, { gridId })).items.map(({ cells }) => cells[0]).join();

  it('sorts and compares numbers and dates as such, with empty cells last', async () => {
    expect(await firstNames({ sort: { column: 3, descending: true } })).toBe('Petra,Bo,Anna,Cy');
    expect(await firstNames({ sort: { column: 2 } })).toBe('Bo,Petra,Cy,Anna');
    expect(await firstNames({ filters: [{ column: 2, test: 'at-least', value: '2020' }] })).toBe('Petra,Cy');
    expect(await firstNames({ q: 'Lund', filters: [{ column: 3, test: 'below', value: '1000' }] })).toBe(
      'Bo',
    );
    expect((await refusalOf(firstNames({ sort: { column: 5 } }))).detail).toContain('no column 5');
  });

  it('counts by a column, and exports cells as text', async () => {
    const counts = await call(
      routes.countGridColumn,
      { body: { column: 4 }, query: { limit: 1 } },
      { gridId },
    );
    expect(counts).toMatchObject({ items: [{ value: 'guard', count: 2 }], total: 3 });
    const [, row] = await lines(call(routes.exportGrid, { body: { q: 'Bo' } }, { gridId }));
    expect(row).toContain(`"Bo","Lund","03/02/2019","900","'=1+1; Pay: none",3,`);
  });

  it.each([
    ['exact', ['Bo Lund = Lund Bo']],
    ['near', ['Anna Roe = Anne Roe', 'Bo Lund = Lund Bo']],
    ['surname', ['Anna Roe = Anne Roe', 'Bo Lund = Lund', 'Cy Lund = Lund', 'Petra Quill = Orla Quill']],
  ])('is cross-matched against the rest of the case: %s', async (mode, pairs) => {
    const body = { from: { gridId, columns: [0, 1] }, mode };
    const { items, soughtCount } = await call(routes.crossMatch, { body, query: {} });
    expect([soughtCount, items.map(({ value, forms }) => `${value} = ${forms[0].text}`).sort()]).toEqual([
      4,
      pairs,
    ]);
    const hits = await call(routes.listMatchHits, { body: { ...body, value: 'Bo Lund' }, query: {} });
    expect(filesOf(hits)).toEqual(['tip.txt']);
    expect((await lines(call(routes.exportCrossMatch, { body }))).join()).toMatch(
      /"Bo Lund","Lund[^,]*,[^,]*,"tip.txt"/,
    );
  });
});

it('keeps searches for the team, until they spell what an erasure takes', async () => {
  const save = (name, q) => call(routes.saveSearch, { body: { name, q } });
  const gone = await save('Gone', 'van');
  for (const [name, q] of [
    ['Vans', 'van type:txt'],
    ['Payee', 'van OR Anne'],
    ['The file', 'file:tip'],
  ])
    await save(name, q);
  expect((await refusalOf(save('Vans', 'van'))).status).toBe(409);
  expect((await refusalOf(save('Bad', '"van'))).status).toBe(400);
  await call(routes.deleteSavedSearch, {}, { searchId: gone.id });
  const run = await analyst.run(params, { question, scope: { q: 'van OR Anne' } });

  const { documentId } = (await call(routes.searchFragments, { query: { q: 'Anne' } })).items[0];
  await call(routes.eraseDocument, { body: { reason: 'Court order' } }, { documentId });

  expect((await call(routes.listSavedSearches)).items).toMatchObject([{ name: 'Vans', q: 'van type:txt' }]);
  expect((await call(routes.getRun, {}, { runId: run.id })).request.scope).toEqual({ q: '[erased]' });
});
