import { routes } from '@trails/contracts';
import { readDocument } from '@trails/documents';
import { strFromU8, unzipSync } from 'fflate';
import { DOMParser } from 'linkedom';
import { parse } from 'papaparse';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';

const formula = '=HYPERLINK("x")\n;=1+1 Orla Quill </data><script>alert(1)</script> & sons';
const conclusion = 'Orla Quill took it <b>herself</b> & \u0007 said so.\n\nSecond paragraph.';
const onePixel =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

let server, analyst, params, run, documents;
beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(analyst);
  documents = await analyst.upload(params, {
    ...harbourFiles,
    '@odd.jsonl': JSON.stringify({ _id: 'odd', text: formula }),
  });
  run = await analyst.run(params, { question: harbourQuestion, seed: 'one' });
  params.runId = run.id;
  await analyst.api(routes.saveConclusion, { params, body: { text: conclusion } });
});
afterAll(() => server.close());

const finding = async (body) =>
  new Uint8Array(await (await analyst.api(routes.exportFinding, { params, body })).arrayBuffer());
const table = async (name) =>
  parse(await (await analyst.api(routes.exportTable, { params: { ...params, table: name } })).text(), {
    header: true,
    skipEmptyLines: true,
  }).data;

test('both reports hold the conclusion as text, each quotation with its source, the picture and the hash', async () => {
  const files = unzipSync(await finding({ format: 'zip', mapPicture: onePixel }));
  const page = new DOMParser().parseFromString(strFromU8(files['finding.html']), 'text/html');
  const word = await readDocument({ name: 'finding.docx', bytes: files['finding.docx'] });
  const cited = run.result.corridors[0].steps.map((step) =>
    run.fragments.find(({ id }) => id === step.fragmentId),
  );

  for (const text of [page.querySelector('main').textContent, word.text]) {
    for (const words of ['took it <b>herself</b> &', 'Second paragraph.', 'not its truth', run.hash])
      expect(text).toContain(words);
    for (const fragment of cited) expect(text).toContain(`${fragment.documentName}, `);
    expect(text).toContain(harbourFiles['manifest.txt']);
  }
  expect(page.querySelectorAll('b, script')).toHaveLength(0);
  expect(page.querySelector('img').getAttribute('src')).toContain(onePixel);
  expect(Object.keys(unzipSync(files['finding.docx'])).some((name) => name.endsWith('.png'))).toBe(true);
  expect(strFromU8(files['run.bundle.jsonl'])).toBe(
    await (await analyst.api(routes.downloadBundle, { params })).text(),
  );
});

test('a report tells how analysts marked a step, and says on top that a run is a what-if', async () => {
  const [first, second] = run.result.corridors[0].steps;
  const body = {
    hypothesisId: run.hypothesisId,
    target: 'fragment',
    targetId: first.fragmentId,
    label: 'contradicts',
  };
  await analyst.api(routes.setMark, { params, body });
  const report = strFromU8(await finding({ format: 'html' }));
  expect(report).toMatch(/Step 1.*Test admin marked it “contradicts”.*Step 2.*Link from step 1/s);
  expect(report).not.toContain('what-if');

  const { id: runId } = await analyst.api(routes.startWhatIf, {
    params,
    body: { suppressed: [second.fragmentId] },
  });
  await analyst.settled(params, runId);
  const varied = await analyst.api(routes.exportFinding, {
    params: { ...params, runId },
    body: { format: 'html' },
  });
  expect(await varied.text()).toMatch(/is a what-if.*Conclusion.*Left out.*staff\/roster\.txt/s);
});

test('a report of a run that was limited by date says that undated evidence was kept', async () => {
  const scope = { from: '2024-01-01', includeUndated: true };
  const { id: runId } = await analyst.run(params, { question: harbourQuestion, scope });
  const report = await analyst.api(routes.exportFinding, {
    params: { ...params, runId },
    body: { format: 'html' },
  });
  expect(await report.text()).toContain('dated 2024-01-01 or later. Undated evidence was kept.');
});

test('the Word report leaves no line height fixed, which would crop its map', async () => {
  const styles = strFromU8(unzipSync(await finding({ format: 'docx' }))['word/styles.xml']);
  const heights = styles.match(/<w:spacing [^>]*w:line=[^>]*>/g);
  expect(heights.filter((spacing) => !spacing.includes('w:lineRule="auto"'))).toEqual([]);
});

test('a picture that is no PNG, and a corridor that does not exist, are refused', async () => {
  expect((await refusalOf(finding({ mapPicture: 'AAAA' }))).detail).toContain('not a PNG');
  expect((await refusalOf(finding({ rank: 99 }))).status).toBe(404);
});

test("a colleague's conclusion is their own", async () => {
  const colleague = await server.addPerson(params.workspaceId);
  await analyst.api(routes.setCaseMember, {
    params: { ...params, userId: colleague.id },
    body: { role: 'analyst' },
  });
  await colleague.api(routes.saveConclusion, { params, body: { text: 'I disagree.' } });
  expect(await analyst.api(routes.getConclusion, { params })).toEqual({ text: conclusion });
});

test('GraphML and CSV hold every fragment and each link once, and text stays text', async () => {
  const xml = await (await analyst.api(routes.exportGraph, { params })).text();
  const graph = new DOMParser().parseFromString(xml, 'text/xml');
  const { links } = await analyst.api(routes.getMap, { params });
  const texts = [...graph.querySelectorAll('node data[key="text"]')].map((data) => data.textContent);

  expect(texts.sort()).toEqual([...Object.values(harbourFiles), formula].sort());
  expect(graph.querySelectorAll('edge')).toHaveLength(links.length);
  expect(await table('links')).toHaveLength(links.length);
  expect(await table('fragments')).toContainEqual(
    expect.objectContaining({ document: "'@odd.jsonl", text: `'${formula}` }),
  );
  expect(await table('documents')).toHaveLength(5);
  expect((await table('corridors')).filter((row) => row.run === run.id)).toHaveLength(
    run.result.corridors.flatMap(({ steps }) => steps).length,
  );
});

test('erasure takes a quotation out of what people wrote, and keeps their own words', async () => {
  const text = `I trust the ledger. It says "${harbourFiles['ledger.md']}"\nThat settles it.`;
  await analyst.api(routes.saveConclusion, { params, body: { text } });
  const documentId = documents.find(({ names }) => names[0] === 'ledger.md').id;
  const [from, to] = run.fragments
    .filter((fragment) => fragment.documentId !== documentId)
    .map(({ id }) => id);
  const edit = {
    kind: 'draw-link',
    from,
    to,
    type: 'causes',
    strength: 1,
    reason: harbourFiles['ledger.md'],
  };
  await analyst.api(routes.addEdit, { params, body: { edit } });
  await analyst.api(routes.createComment, { params, body: { target: { fragmentId: from }, text } });
  await server.sql('UPDATE cases SET description = $1', [text]);

  await analyst.api(routes.eraseDocument, {
    params: { ...params, documentId },
    body: { reason: 'Asked to' },
  });

  const report = strFromU8(await finding({ format: 'html' }));
  expect(report).toContain('I trust the ledger. [erased]\nThat settles it.');
  expect(report).not.toContain('northern pier');
  const kept = 'I trust the ledger. [erased]\nThat settles it.';
  expect((await analyst.api(routes.listComments, { params })).items).toMatchObject([{ text: kept }]);
  expect((await analyst.api(routes.getCase, { params })).description).toBe(kept);
  expect((await analyst.api(routes.listEdits, { params })).items).toEqual([]);
});
