import { routes } from '@trails/contracts';
import { mailFile } from '../../libs/documents/src/testing/pdf';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';
import { openScene } from '../testing/warden';

const secret = 'The informant Zephyr Vantongeren saw Orla Quill, called Nightjar, take the violins.';
const traces = /zephyr|vantongeren|nightjar|informant|whisper/i;
const question = 'Who saw the violins taken?';

let server;
let admin;

beforeAll(async () => {
  server = await startTestServer();
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
});
afterAll(() => server.close());

/** The tables, in any schema, whose rows hold a trace of the secret, as text or as bytes. */
async function tablesWithTraces() {
  const tables = await server.sql(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  );
  const found = [];
  for (const { name } of tables) {
    const values = (await server.sql(`SELECT * FROM ${name}`)).flatMap(Object.values);
    if (
      values.some((value) => traces.test(Buffer.isBuffer(value) ? value.toString() : JSON.stringify(value)))
    )
      found.push(name);
  }
  return found;
}

it('takes the text out of every table, redacts old runs, and lets nothing come back', async () => {
  const params = await server.addCase(admin);
  const documents = await admin.upload(params, { ...harbourFiles, 'whisper.txt': secret });
  const { id: documentId } = documents.find(({ names }) => names[0] === 'whisper.txt');
  const [fragment] = (await admin.api(routes.listFragments, { params: { ...params, documentId } })).items;
  const { neighbours } = await admin.api(routes.getFragment, {
    params: { ...params, fragmentId: fragment.id },
  });
  for (const edit of [
    { kind: 'merge-names', names: ['Nightjar', 'Orla Quill'] },
    { kind: 'describe-document', documentId, source: 'Whisper line' },
    {
      kind: 'draw-link',
      from: fragment.id,
      to: neighbours[0].id,
      type: 'causes',
      strength: 1,
      reason: 'Zephyr says so',
    },
    { kind: 'merge-names', names: ['Brandt Haulage', 'second van'] },
  ]) {
    await admin.api(routes.addEdit, { params, body: { edit } });
  }
  const before = await admin.run(params, { question, seed: 'a' });
  const scoped = await admin.run(params, { question, scope: { sources: ['Whisper line', 'Orla Quill'] } });
  expect(scoped.result.ranking).toMatchObject([{ fragmentId: fragment.id }]);
  await admin.upload(params, { 'whisper.jsonl': secret });
  expect(await tablesWithTraces()).toEqual(
    expect.arrayContaining(['public.runs', 'public.blob_chunks', 'public.graph_edits']),
  );

  await admin.api(routes.eraseDocument, { params: { ...params, documentId } });
  expect(await tablesWithTraces()).toEqual([]);
  expect((await admin.settled(params, scoped.id)).request.scope.sources).toEqual(['[erased]', 'Orla Quill']);
  const after = await admin.settled(params, before.id);
  expect(after).toMatchObject({ hash: before.hash, manifest: before.manifest, playback: before.playback });
  const termsAt = ({ result }) =>
    result.corridors.flatMap(({ steps }) =>
      steps.flatMap((step) => (step.fragmentId === fragment.id ? step.terms : [])),
    );
  expect([termsAt(before).length > 0, termsAt(after)]).toEqual([true, []]);
  expect(after.fragments).toContainEqual(
    expect.objectContaining({ id: fragment.id, text: '[erased]', erased: true }),
  );
  expect((await admin.api(routes.listEdits, { params })).items).toMatchObject([
    { edit: { names: ['Brandt Haulage', 'second van'] } },
  ]);

  const body = { suppressed: [neighbours[0].id] };
  const whatIf = await admin.api(routes.startWhatIf, { params: { ...params, runId: before.id }, body });
  expect((await admin.settled(params, whatIf.id)).failure).toContain('erased');

  await admin.upload(params, { 'later.txt': 'Orla Quill was seen with the violins.', 'again.txt': secret });
  const replies = [
    await admin.run(params, { question }),
    await admin.api(routes.exportCase, { params }),
    await admin.api(routes.listNames, { params }),
  ];
  expect(JSON.stringify(replies)).toContain('was seen with');
  expect(JSON.stringify(replies)).not.toMatch(traces);
  expect(await tablesWithTraces()).toEqual([]);
});

it("erases a message with its attachments, and an attachment with its message's original", async () => {
  const params = await server.addCase(admin);
  const about = ({ id }) => ({ params: { ...params, documentId: id } });
  const [kept, attachment, message] = await admin.upload(params, {
    'a.eml': mailFile('Tip', 'See the note.', { 'note.txt': secret }),
    'whisper.eml': mailFile('Whisper', 'From Zephyr.', {
      'only.txt': 'Nightjar flies.',
      'menu.txt': 'Soup.',
    }),
    'z.txt': 'Soup.',
  });
  expect((await admin.api(routes.eraseDocument, about(message))).documentIds).toHaveLength(2);
  await admin.api(routes.eraseDocument, about(attachment));

  expect((await refusalOf(admin.api(routes.getOriginal, about(kept)))).status).toBe(410);
  const { items } = await admin.api(routes.listDocuments, { params, query: { status: 'ready' } });
  expect(items.map(({ names }) => names)).toEqual([['a.eml'], ['z.txt']]);
  expect(await tablesWithTraces()).toEqual([]);

  const [forward] = await admin.send(params, {
    'b.eml': mailFile('Again', 'Forwarded.', { 'copy.txt': secret }),
  });
  await until(async () => !(await admin.api(routes.getDocument, about(forward))).hasOriginal);
});

it('erases a document that is still waiting to be read, and only for an admin', async () => {
  const analyst = await server.addPerson(admin.workspaceId);
  const params = await server.addCase(analyst);
  await server.stopWorker();
  const sent = await analyst.send(params, { 'a.txt': secret, 'b.txt': 'Soup.' });
  const request = { params: { ...params, documentId: sent.find(({ names }) => names[0] === 'a.txt').id } };
  expect((await refusalOf(analyst.api(routes.eraseDocument, request))).status).toBe(403);
  await admin.api(routes.eraseDocument, request);
  await server.startWorker();
  await until(async () => (await analyst.api(routes.getCase, { params })).documentCounts.ready === 1);
  expect(await tablesWithTraces()).toEqual([]);
});

it('leaves the ledger whole, the receipts as they were, and nobody blamed', async () => {
  const scene = await openScene(server);
  const { params } = scene;
  const analyst = await scene.addAnalyst();
  const run = await analyst.run(params, { question: harbourQuestion });
  await scene.mark(analyst, 'berth', 'keep');
  await scene.quiet();
  const receipts = () => server.sql('SELECT receipts, hash FROM runs WHERE id = $1', [run.id]);
  const before = await receipts();

  const [documentId] = scene.fragmentId('berth').split('-');
  await scene.admin.api(routes.eraseDocument, { params: { ...params, documentId } });
  await scene.sweep();
  expect(await scene.admin.api(routes.getCaseSweep, { params })).toMatchObject({
    sweptAt: expect.any(String),
    fault: null,
  });
  expect(await scene.records()).toEqual([]);
  expect(await scene.isRevoked(analyst)).toBe(false);
  expect(await receipts()).toEqual(before);
});
