import { routes } from '@trails/contracts';
import { readDocument } from '@trails/documents';
import { strFromU8, unzipSync } from 'fflate';
import { digestRun } from '../../apps/api/src/mcp/run-digest';
import { fragmentsByName, quoteOf, storeAnswer } from '../testing/answers';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';

const strays = {
  'tip.txt': 'Zephyr Vantongeren keeps <b>bees</b>.',
  'old.txt': 'Tulips wilt.',
  'no.txt': 'Owls hoot.',
};

let server, admin, params, run, named;
beforeAll(async () => {
  server = await startTestServer();
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(admin);
  named = await fragmentsByName(admin, params, await admin.upload(params, { ...harbourFiles, ...strays }));
  run = await admin.run(params, { question: harbourQuestion, seed: 'one', asHypothesis: true });
  params.runId = run.id;
});
afterAll(() => server.close());

const read = () => admin.api(routes.getRun, { params });
const listed = async () => (await admin.api(routes.listRuns, { params })).items[0].answer;
const matrix = () => admin.api(routes.getMatrix, { params });
const exported = async (format) =>
  new Uint8Array(await (await admin.api(routes.exportFinding, { params, body: { format } })).arrayBuffer());
const page = async () => strFromU8(await exported('html'));

test('the API and MCP send every fragment that an answer cites, though the walk met none of them', async () => {
  const { tip, old, no, canteen } = named;
  const sides = { for: [canteen.id], against: [no.id] };
  await storeAnswer(server, run, {
    quotes: [quoteOf(tip, 'Zephyr')],
    earlier: [old.id],
    verdict: 'disputed',
    sides,
  });

  const detail = await read();
  for (const { fragments } of [detail, digestRun(detail)])
    expect(fragments.map(({ id }) => id)).toEqual(
      expect.arrayContaining([tip.id, old.id, no.id, canteen.id]),
    );
  expect(digestRun(detail).answer.summary).toMatch(/^Answered\. Disputed.* 8 times in 10/);
  expect(await listed()).toEqual({ status: 'answered', verdict: 'disputed' });
  const { columns, rows } = await matrix();
  expect(columns[0].isStanceChecked).toBe(true);
  expect(rows.find(({ fragment }) => fragment.id === no.id).cells[0].reading).toBe('contradicts');
});

test('both reports quote the answer with its source, and light it up in the chain', async () => {
  const quotes = [quoteOf(named.manifest, 'Orla Quill'), quoteOf(named.tip, '<b>bees</b>')];
  await storeAnswer(server, run, { status: 'leads', form: 'list', quotes });

  const html = await page();
  expect(html).toMatch(
    /leads only.*>Orla Quill<\/blockquote><figcaption>manifest\.txt.*bees.*tip\.txt.*Step 1/s,
  );
  expect(html).toContain('by <mark>Orla Quill</mark> on');
  expect(html).toContain('Not checked');
  expect(html).not.toContain('<b>');
  const bytes = await exported('docx');
  expect((await readDocument({ name: 'finding.docx', bytes })).text).toMatch(
    /leads only.*Orla Quill.*tip\.txt/s,
  );
  expect(strFromU8(unzipSync(bytes)['word/document.xml'])).toMatch(
    /FAE3B0[^>]*><\/w:rPr><w:t [^>]*>Orla Quill</,
  );
});

test('what was not found has no corridor anywhere, and can still be reported', async () => {
  await storeAnswer(server, run, { status: 'not-found', missing: ['the invoice'], nearest: [named.old.id] });

  const html = await page();
  expect(html).toMatch(/not found.*does not cover “the invoice”.*do not answer.*Tulips wilt/s);
  expect(html).not.toContain('Step 1');
  expect(digestRun(await read())).toMatchObject({ corridors: [], fragments: [{ id: named.old.id }] });
  expect(await matrix()).toMatchObject({ columns: [{ isStanceChecked: false }], rows: [] });
  const table = await admin.api(routes.exportTable, { params: { ...params, table: 'corridors' } });
  expect(await table.text()).not.toContain(run.id);
});

test('a run with no answer is listed and reported, with what an analyst has marked against it', async () => {
  await storeAnswer(server, run, undefined);
  const body = {
    hypothesisId: run.hypothesisId,
    target: 'fragment',
    targetId: named.no.id,
    label: 'contradicts',
  };
  await admin.api(routes.setMark, { params, body });

  expect(await listed()).toBeNull();
  expect(await page()).toMatch(/Step 1.*Contrary evidence.*Test admin marked it so.*Owls hoot.*no\.txt/s);
});

test('a conclusion is not saved over one that its writer never saw', async () => {
  const save = (text, replaces) => admin.api(routes.saveConclusion, { params, body: { text, replaces } });
  await save('First.', '');
  await save('First.', '');
  expect((await refusalOf(save('Second.', ''))).status).toBe(409);
  expect(await admin.api(routes.getConclusion, { params })).toEqual({ text: 'First.' });
});

test("erasure takes the evidence's words out of a stored answer, and leaves the rest", async () => {
  const kept = { quote: quoteOf(named.manifest, 'Orla Quill'), spelling: { typed: 'Quil', found: 'Quill' } };
  await storeAnswer(server, run, {
    quotes: [quoteOf(named.tip, 'Zephyr Vantongeren keeps'), kept.quote],
    missing: ['Zephyr Vantongeren', 'the invoice'],
    spellings: [{ typed: 'Vantongren', found: 'vantongeren' }, kept.spelling],
  });
  await admin.api(routes.eraseDocument, { params: { ...params, documentId: named.tip.documentId } });

  expect(JSON.stringify(await server.sql('SELECT * FROM runs'))).not.toMatch(/zephyr|vantong/i);
  expect((await read()).result.answer).toMatchObject({
    quotes: [{ text: '[erased]', fragmentId: named.tip.id }, kept.quote],
    missing: ['[erased]', 'the invoice'],
    spellings: [kept.spelling],
  });
  expect(await page()).toContain('a document that has been erased');
});
