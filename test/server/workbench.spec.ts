import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';

let server, analyst;

const log = [
  'Date,Entry',
  '2024-03-02,Orla Quill booked the second van',
  '2023-11-20,The pier was repainted',
  '2024-01-05,Two vans were serviced',
].join('\n');

async function newCase(files = { ...harbourFiles, 'log.csv': log }) {
  const params = await server.addCase(analyst);
  await analyst.upload(params, files);
  const read = (route, query = {}) => analyst.api(route, { params, query });
  return {
    params,
    read,
    names: async (route, query?) => (await read(route, query)).items.map((item) => item.documentName),
  };
}

beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace());
});
afterAll(() => server.close());

it('finds fragments that hold every word in any form, and phrases as written', async () => {
  const { read, names } = await newCase();
  const search = (q) => names(routes.searchFragments, { q });
  expect((await search('VANS orla')).sort()).toEqual(['log.csv', 'staff/roster.txt']);
  expect(await search('"their second van"')).toEqual(['staff/roster.txt']);
  expect(await search('“van second”')).toEqual([]);
  expect(await search('van zeppelin')).toEqual([]);
  expect(await search('of their')).toEqual(['staff/roster.txt']);
  expect(await search('"(.*"')).toEqual([]);
  expect((await read(routes.searchFragments, { q: 'violin' })).items[0].matches).toEqual(['violins']);

  const first = await read(routes.searchFragments, { q: 'van', limit: 2 });
  const second = await read(routes.searchFragments, { q: 'van', limit: 2, cursor: first.nextCursor });
  expect([first.total, new Set([...first.items, ...second.items].map(({ id }) => id)).size]).toEqual([3, 3]);
  const map = await read(routes.searchMap, { q: 'violins' });
  expect(map.fragments.map(({ documentName }) => documentName)).toContain('staff/roster.txt');
});

it('finds a phrase whichever apostrophe was typed or saved', async () => {
  const { names } = await newCase({
    'curled.txt': 'It was Quill’s van.',
    'straight.txt': "It was Quill's van.",
  });
  for (const q of [`"Quill's van"`, '“Quill’s van”'])
    expect((await names(routes.searchFragments, { q })).sort()).toEqual(['curled.txt', 'straight.txt']);
});

it('lists names, and all mentions of one with the names beside it', async () => {
  const { params, read } = await newCase();
  expect((await read(routes.listNames, { q: 'órla q' })).items).toEqual([
    { name: 'Orla Quill', fragmentCount: 3, via: null },
  ]);
  const mentions = await read(routes.listMentions, { name: 'orla quill' });
  expect(mentions).toMatchObject({ name: 'Orla Quill', total: 3, documentCount: 3 });
  expect(mentions.related.map(({ name }) => name)).toContain('Brandt Haulage');
  expect(
    (await refusalOf(analyst.api(routes.listMentions, { params, query: { name: 'No Body' } }))).status,
  ).toBe(404);
});

it('leaves a surname off the list where it only echoes fuller names', async () => {
  const { read } = await newCase({
    'a.txt': 'We met Inga Ferro at noon, and later Ferro left for Skerrow.',
    'b.txt': 'They saw Ugo Ferro on the quay, where Ferro kept a boat in Skerrow.',
  });
  const names = (await read(routes.listNames, {})).items.map(({ name }) => name);
  expect(names.sort()).toEqual(['Inga Ferro', 'Skerrow', 'Ugo Ferro']);
});

it("orders dated evidence by the source's date, and narrows it by period", async () => {
  const { read } = await newCase();
  const all = await read(routes.getTimeline);
  expect(all.items.map(({ date }) => date)).toEqual(['2023-11-20', '2024-01-05', '2024-03-02']);
  expect(all).toMatchObject({
    undated: 4,
    periods: [
      { period: '2023', total: 1 },
      { period: '2024', total: 2 },
    ],
  });
  expect((await read(routes.getTimeline, { period: '2024' })).periods.map(({ period }) => period)).toEqual([
    '2024-01',
    '2024-03',
  ]);
});

it('lists what neither a run nor a person has read', async () => {
  const { params, read, names } = await newCase(harbourFiles);
  expect((await read(routes.listUnread)).total).toBe(4);
  await analyst.run(params, { question: harbourQuestion });
  expect(await names(routes.listUnread)).toEqual(['canteen.txt']);
  const [{ id }] = (await read(routes.listUnread)).items;
  await analyst.api(routes.recordReading, { params, body: { fragmentIds: [id, id, 'no-such-fragment'] } });
  expect(await names(routes.listUnread)).toEqual([]);
});

it('shows what a corridor rests on, as a real what-if bears out', async () => {
  const { params } = await newCase(harbourFiles);
  const run = await analyst.run(params, { question: harbourQuestion });
  const runParams = { ...params, runId: run.id };
  const robustness = await analyst.api(routes.getRobustness, { params: runParams });
  expect(robustness).toMatchObject({ seeds: 20, wins: 20, recurrences: 20 });

  const bridge = run.fragments.find(({ documentName }) => documentName === 'staff/roster.txt');
  const started = await analyst.api(routes.suppressSource, {
    params: runParams,
    body: { documentId: bridge.documentId },
  });
  const whatIf = await analyst.settled(params, started.id);
  expect(whatIf.request).toMatchObject({ seed: run.request.seed, suppressed: [bridge.id] });
  const { without } = robustness.steps.find(({ fragmentId }) => fragmentId === bridge.id);
  expect(without).toEqual({ kept: 1, score: whatIf.result.corridors[0].score });
  expect(
    (await refusalOf(analyst.api(routes.suppressSource, { params: runParams, body: { source: 'Nobody' } })))
      .status,
  ).toBe(422);
});
