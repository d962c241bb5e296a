import { IDEMPOTENCY_HEADER, routes } from '@trails/contracts';
import { harbourTeam } from '../commons/testing/team';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';

const THEORY = 'Orla Quill took the crate of violins';
const OPPOSITE = 'Orla Quill did not take the crate of violins';
let server;
beforeAll(async () => (server = await startTestServer()));
afterAll(() => server.close());

async function scene() {
  const team = await harbourTeam(server);
  const call = (route, { params = {}, ...request } = {}, person = team.ada) =>
    person.api(route, { ...request, params: { ...team.params, ...params } });
  const fragmentOf = async (name) =>
    (await call(routes.listFragments, { params: { documentId: team.documentId(name) } })).items[0].id;
  return {
    ...team,
    call,
    crate: await fragmentOf('manifest.txt'),
    berth: await fragmentOf('ledger.md'),
    propose: (text) => call(routes.createHypothesis, { body: { text } }),
    active: async () => (await call(routes.getCase)).hypotheses.map(({ text }) => text),
    entries: async (query = {}) => (await call(routes.listCasebook, { query })).items,
  };
}

test('the casebook is shared, quotes word for word, filters, and forgets what is erased', async () => {
  const { call, ada, bo, crate, berth, propose, mark, entries, documentId } = await scene();
  const save = (body, person?) => call(routes.saveToCasebook, { body }, person);
  const edit = (entryId, body, person?) =>
    call(routes.editCasebookEntry, { params: { entryId }, body }, person);
  const { id } = await save({ fragmentId: crate, quote: 'signed out\nof the  warehouse', tags: ['Custody'] });
  const whole = await save({ fragmentId: crate });
  expect(await save({ fragmentId: crate, tags: ['custody', 'storm'] }, bo)).toEqual(whole);
  expect(await refusalOf(save({ fragmentId: crate, quote: 'stolen' }))).toMatchObject({ status: 422 });
  const { id: hypothesisId } = await propose(THEORY);
  await mark(bo, { hypothesisId }, berth, 'contradicts');

  expect(await entries()).toMatchObject([
    {
      isSaved: false,
      fragment: { id: berth },
      marks: [{ label: 'contradicts', hypothesis: { text: THEORY } }],
    },
    { id: whole.id, quote: null, tags: ['Custody', 'storm'], author: { name: 'Ada' } },
    { id, quote: { text: 'signed out of the warehouse', span: { start: 25, end: 52 } } },
  ]);
  const found = async (query) => (await entries(query)).map((entry) => (entry.isSaved ? entry.id : 'marked'));
  expect(await found({ tag: 'STORM' })).toEqual([whole.id]);
  expect(await found({ personId: bo.id })).toEqual(['marked', whole.id]);
  expect(await found({ personId: ada.id, hypothesisId })).toEqual([]);
  expect(await found({ hypothesisId })).toEqual(['marked']);
  expect(await found({ cursor: whole.id })).toEqual([id]);
  expect((await call(routes.getCasebookIndex)).byFragment[crate]).toMatchObject({
    entryId: whole.id,
    quoteCount: 1,
  });

  await edit(id, { note: { text: 'Who countersigned?', replaces: '' } }, bo);
  expect(await refusalOf(edit(id, { note: { text: 'Mine', replaces: '' } }))).toMatchObject({ status: 409 });
  await call(routes.deleteCasebookEntry, { params: { entryId: whole.id } }, bo);
  const other = await save({ fragmentId: berth });
  await edit(other.id, { note: { text: 'Odd. It was signed out of the warehouse by her.', replaces: '' } });
  await call(routes.eraseDocument, {
    params: { documentId: documentId('manifest.txt') },
  });
  expect(await entries()).toMatchObject([
    { note: 'Odd. [erased]' },
    { id, fragment: { erased: true }, quote: { text: '[erased]' }, note: '[erased]', tags: [] },
  ]);
});

test('a question is a hypothesis only when an analyst says so, and asking again makes no twin', async () => {
  const { call, ada, run, mark, crate, propose, active } = await scene();
  const setState = (hypothesisId, state) =>
    call(routes.setHypothesisState, { params: { hypothesisId }, body: { state } });
  const asked = await run(ada, { question: THEORY });
  await mark(ada, asked, crate, 'supports');
  expect([await active(), (await call(routes.getMatrix)).columns]).toEqual([[], []]);

  await setState(asked.hypothesisId, 'active');
  const again = await run(ada, {
    question: ` ${THEORY.toUpperCase()}.`,
    framings: ['crate', 'violins', 'Quill'],
  });
  expect(again.hypothesisId).toBe(asked.hypothesisId);
  expect((await call(routes.getMatrix)).rows[0].cells[0].reading).toBe('supports');

  const rival = await run(ada, { question: 'The storm sank it', asHypothesis: true });
  await propose('Nobody took it');
  await call(routes.orderHypotheses, { body: { ids: [rival.hypothesisId] } });
  expect(await active()).toEqual(['The storm sank it', THEORY, 'Nobody took it']);
  await setState(asked.hypothesisId, 'archived');
  expect(await active()).toEqual(['The storm sank it', 'Nobody took it']);
  expect(await propose(THEORY)).toMatchObject({ id: asked.hypothesisId, state: 'active' });
});

test('a column keeps its full run, its two kinds of mark, and nothing that was meant for other words', async () => {
  const { call, ada, run, mark, crate, propose, active, holdings } = await scene();
  const { id: hypothesisId } = await propose(THEORY);
  const on = { question: undefined, hypothesisId };
  const column = async () => (await call(routes.getMatrix)).columns[0];
  const reading = async () =>
    (await call(routes.getMatrix)).rows.find((row) => row.fragment.id === crate).cells[0].reading;
  const labels = async () => (await call(routes.listMarks)).items.map(({ label }) => label);
  const reword = (text, revision, earlierWork?) =>
    call(routes.editHypothesis, { params: { hypothesisId }, body: { text, revision, earlierWork } });

  const limited = { ...on, scope: { to: '1990-01-01' } };
  await run(ada, limited);
  expect((await column()).runLimits).toContain('dated 1990-01-01 or earlier');
  const full = await run(ada, on);
  await run(ada, limited);
  expect(await column()).toMatchObject({ runId: full.id, runLimits: '' });

  await mark(ada, on, crate, 'supports');
  await mark(ada, on, crate, 'keep');
  expect([await labels(), await reading()]).toEqual([['supports', 'keep'], 'supports']);
  await call(routes.setMark, {
    body: { hypothesisId, target: 'fragment', targetId: crate, label: null, aspect: 'relevance' },
  });
  expect([await labels(), (await holdings())[0][2]]).toEqual([['supports'], 1]);

  await reword('Quill took the violins', 1, 'keep');
  expect([await column(), await reading()]).toMatchObject([
    { runWording: 'earlier', outdatedMarks: 0 },
    'supports',
  ]);
  await reword(OPPOSITE, 2);
  await mark(ada, on, crate, 'keep');
  expect([await column(), await reading()]).toMatchObject([
    { runWording: 'outdated', outdatedMarks: 1 },
    'found',
  ]);
  await mark(ada, on, crate, 'supports');
  expect([(await column()).outdatedMarks, await reading()]).toEqual([0, 'supports']);

  await propose('The storm sank it');
  const successor = await reword(THEORY, 3, 'archive');
  expect(await active()).toEqual([THEORY, 'The storm sank it']);
  expect(await call(routes.getMatrix)).toMatchObject({
    columns: [{ hypothesisId: successor.id, runId: null }, {}],
    rows: [],
  });
  expect(await call(routes.getHypothesis, { params: { hypothesisId } })).toMatchObject({
    text: OPPOSITE,
    state: 'archived',
  });
});

test('documents are found by folder, under each of their names', async () => {
  const { call, ada, params } = await scene();
  await ada.upload(params, {
    'staff/2014/a.txt': 'Alpha memo.',
    'staff_old/a.txt': 'Alpha memo.',
    'staff/2014/b.txt': 'Beta memo.',
  });
  const folders = async (query) =>
    (await call(routes.listFolders, { query })).items.map(({ path, documentCount }) => [path, documentCount]);
  expect(await folders({})).toEqual([
    ['staff', 3],
    ['staff_old', 1],
  ]);
  expect(await folders({ path: 'staff' })).toEqual([['staff/2014', 2]]);
  expect((await call(routes.listDocuments, { query: { folder: 'staff_old' } })).items).toHaveLength(1);
});

test.each([
  ['createCase', { title: 'Once' }],
  ['createDemoCase', undefined],
])('%s makes one case however often it is sent', async (name, body) => {
  const workspaceId = await server.addWorkspace();
  const ada = await server.addPerson(workspaceId, 'member', 'Ada');
  const send = () =>
    ada.api(routes[name], { params: { workspaceId }, body, headers: { [IDEMPOTENCY_HEADER]: 'k' } });
  const replies = [...(await Promise.all([send(), send()])), await send()];
  const { items } = await ada.api(routes.listCases, { params: { workspaceId } });
  expect(replies).toEqual([items[0], items[0], items[0]]);
  expect(items).toHaveLength(1);
});
