import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { ReaderPool, UnreadableError } from '@trails/documents';
import { pdfFile, scanOf } from '../../libs/documents/src/testing/pdf';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

jest.setTimeout(240_000);
const typed = 'Brandt Haulage paid cash for a berth at the northern pier.';
const scanned = 'The crate of violins was signed out by Orla Quill.';
const folder = mkdtempSync(join(tmpdir(), 'trails-ocr-'));
const read = ReaderPool.prototype.read;
let server, ada, params, picture, mixed;

beforeAll(async () => {
  writeFileSync(join(folder, 'rus.traineddata'), '');
  server = await startTestServer({ TRAILS_OCR_DATA: folder });
  picture = await (await scanOf(scanned)).png().toBuffer();
  mixed = await pdfFile([(pdf) => pdf.image(picture, 0, 0, { width: 595 }), typed]);
});
beforeEach(async () => {
  ada = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(ada);
});
afterEach(() => jest.restoreAllMocks());
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

/** Runs `step` before each reading with OCR. */
function beforeOcr(step) {
  jest.spyOn(ReaderPool.prototype, 'read').mockImplementation(async function (file, onPage, options) {
    if (options.ocr) await step(options.ocr);
    return read.call(this, file, onPage, options);
  });
}

const search = async (q) => (await ada.api(routes.searchFragments, { params, query: { q } })).items;
const documentOnce = (documentId, isThere) =>
  until(async () => {
    const document = await ada.api(routes.getDocument, { params: { ...params, documentId } });
    return isThere(document) && document;
  }, 120_000);

test('typed text is searchable before OCR ends, and a scan is never lost to a new reading', async () => {
  let release;
  beforeOcr(() => new Promise((resolve) => (release = resolve)));
  const finishOcr = async (id) => {
    (await until(() => release))();
    release = undefined;
    return documentOnce(id, ({ status }) => status === 'ready');
  };
  const [{ id }] = await ada.send(params, { 'mixed.pdf': mixed });
  expect(await documentOnce(id, ({ awaitsOcr }) => awaitsOcr)).toMatchObject({
    status: 'pending',
    fragmentCount: 1,
  });
  const [early] = await search('berth');
  expect([early.text, await search('violins')]).toEqual([typed, []]);
  await ada.api(routes.createComment, { params, body: { target: { fragmentId: early.id }, text: 'Which?' } });
  const [note] = await ada.send(params, { 'later.txt': 'The canteen serves soup.' });
  await documentOnce(note.id, ({ status }) => status === 'ready');

  expect(await finishOcr(id)).toMatchObject({
    awaitsOcr: false,
    fragmentCount: 2,
    warnings: [expect.stringMatching(/^Read by OCR/)],
  });
  const [[late], [scan]] = [await search('berth'), await search('violins')];
  expect((await ada.api(routes.listComments, { params })).items).toMatchObject([
    { target: { fragmentId: late.id } },
  ]);
  const { boxes } = await ada.api(routes.getFragmentSource, { params: { ...params, fragmentId: late.id } });
  expect([scan.text, boxes.length]).toEqual([scanned, 1]);

  await ada.api(routes.rereadDocument, { params: { ...params, documentId: id } });
  await documentOnce(id, ({ awaitsOcr }) => awaitsOcr);
  expect(await search('violins')).toEqual([scan]);
  expect(await finishOcr(id)).toMatchObject({ fragmentCount: 2 });
});

test("the workspace's languages reach OCR, and a change of them outdates its scans alone", async () => {
  const asked = [];
  beforeOcr((settings) => {
    asked.push(settings);
    throw new UnreadableError('no-text', 'No text found.');
  });
  const choose = (languages) => ada.api(routes.setOcrSettings, { params, body: { languages } });
  expect(await ada.api(routes.getOcrSettings, { params })).toMatchObject({
    languages: ['eng'],
    available: expect.arrayContaining(['deu', 'rus']),
  });
  expect(await refusalOf(choose(['../xyz']))).toMatchObject({
    status: 422,
    detail: expect.stringContaining('no OCR data'),
  });
  expect(await ada.upload(params, { 'a.txt': typed, 'photo.png': picture })).toMatchObject([
    { status: 'ready', outdated: false },
    { status: 'failed', failureCode: 'no-text', outdated: false },
  ]);

  await choose(['rus', 'eng']);
  expect(await ada.api(routes.rereadOutdated, { params })).toEqual({ documentCount: 1 });
  await until(() => asked.length === 2);
  expect(asked).toEqual([['eng'], ['rus', 'eng']].map((languages) => ({ languages, dataFolder: folder })));
  const other = await server.addPerson(await server.addWorkspace());
  expect(
    (await other.api(routes.getOcrSettings, { params: { workspaceId: other.workspaceId } })).languages,
  ).toEqual(['eng']);
});

test('typed text stays where OCR fails', async () => {
  beforeOcr(() => Promise.reject(new UnreadableError('crashed', 'Its reader crashed.')));
  const [document] = await ada.upload(params, { 'mixed.pdf': mixed });
  expect(document).toMatchObject({ status: 'ready', fragmentCount: 1, outdated: true });
  expect(document.warnings.at(-1)).toMatch(/^Its pictures were not read: Its reader crashed/);
});
