import { routes } from '@trails/contracts';
import { ReadingKeeper } from '@trails/features/intake/reading-keeper';
import { zip } from '../../libs/documents/src/testing/files';
import { mailFile, pdfFile } from '../../libs/documents/src/testing/pdf';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

let server;
let analyst;
let params;

beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace(), 'member', 'First Analyst');
});
beforeEach(async () => (params = await server.addCase(analyst)));
afterEach(() => jest.restoreAllMocks());
afterAll(() => server.close());

const named = (documents, name) => documents.find(({ names }) => names.includes(name));
const about = ({ id }) => ({ params: { ...params, documentId: id } });
const fragmentsOf = async (document) => (await analyst.api(routes.listFragments, about(document))).items;
const describeFragment = ({ id }) =>
  analyst.api(routes.getFragment, { params: { ...params, fragmentId: id } });
const edit = (edit) => analyst.api(routes.addEdit, { params, body: { edit } });
const ask = (body = {}) => analyst.run(params, { question: harbourQuestion, seed: 'a', ...body });
const cited = (run) =>
  run.result.ranking.map(({ fragmentId }) => run.fragments.find(({ id }) => id === fragmentId).documentName);

describe('intake', () => {
  it('reads all that it can of a mixed batch, down to the attachments in an archive', async () => {
    const documents = await analyst.upload(params, {
      'batch.zip': zip({
        'mail/a.eml': mailFile('Log', 'See the log.', { 'log.csv': 'Door,Name\n4,Orla Quill' }),
      }),
      'locked.pdf': await pdfFile(['Secret.'], { userPassword: 'x' }),
      'nul.pdf': await pdfFile(['The gate\0 was open.'], { info: { Title: 'Gate\0 log' } }),
    });
    expect(documents.map(({ names, status, failureCode }) => [names[0], failureCode ?? status])).toEqual([
      ['batch.zip', 'ready'],
      ['batch.zip/mail/a.eml', 'ready'],
      ['batch.zip/mail/a.eml/log.csv', 'ready'],
      ['locked.pdf', 'encrypted'],
      ['nul.pdf', 'ready'],
    ]);
    expect(documents[1]).toMatchObject({ parentIds: [documents[0].id], source: 'Ida Holm', title: 'Log' });
    expect(cited(await ask({ question: 'Was the gate open?' }))[0]).toBe('nul.pdf');
  });

  it('makes a run wait for the files inside an upload', async () => {
    await analyst.send(params, { 'all.zip': zip({ 'inner.zip': zip(harbourFiles) }) });
    expect(cited(await ask())).toContain('all.zip/inner.zip/ledger.md');
  });

  it('counts the same bytes once, and finds them by either name', async () => {
    const [document, ...others] = await analyst.upload(params, {
      'First.txt': 'A crate of violins.',
      'second.txt': 'A crate of violins.',
    });
    expect(others).toEqual([]);
    for (const name of ['first', 'second']) {
      expect((await analyst.api(routes.listDocuments, { params, query: { name } })).items).toEqual([
        document,
      ]);
    }
    expect(cited(await ask())).toHaveLength(1);
  });

  it('builds the same graph from the same files in another order', async () => {
    const files = Object.entries({ ...harbourFiles, 'table.txt': 'a,b\nx,y' });
    await analyst.upload(params, { ...Object.fromEntries(files), 'table.csv': 'a,b\nx,y' });
    const first = await ask();
    params = await server.addCase(analyst);
    for (const file of [['table.csv', 'a,b\nx,y'], ...files.reverse()])
      await analyst.upload(params, Object.fromEntries([file]));
    expect((await ask()).manifest.graphHash).toBe(first.manifest.graphHash);
  });

  it.each([
    ['csv', 'Item,Owner\nviolins,Orla Quill', 'Item: violins; Owner: Orla Quill'],
    ['md', 'The violins\n\n# Orla Quill\n\nShe left.', 'The violins'],
    ['json', 'The violins, in no JSON', 'The violins, in no JSON'],
  ])(
    'reads text again that comes back as %s, and leaves an earlier run as it was',
    async (type, text, read) => {
      const question = 'violins';
      const [document] = await analyst.upload(params, { 'a.txt': text });
      const before = await ask({ question });
      await analyst.upload(params, { [`a.${type}`]: text });
      const after = await ask({ question });
      expect((await fragmentsOf(document))[0].text).toBe(read);
      expect(after.fragments.map((fragment) => fragment.text)).toContain(read);
      await server.restart();
      expect((await analyst.settled(params, before.id)).fragments).toMatchObject(before.fragments);
      await analyst.api(routes.getBaselines, { params: { ...params, runId: before.id } });

      const reread = await fragmentsOf(document);
      params = await server.addCase(analyst);
      for (const name of [`a.${type}`, 'a.txt']) await analyst.upload(params, { [name]: text });
      const readOnce = await fragmentsOf(document);
      const passages = (fragments) => fragments.map(({ text, locator }) => ({ text, locator }));
      expect(passages(readOnce)).toEqual(passages(reread));
      // As Markdown, the first passage begins where the plain text's did, whose id now stands for the second.
      const isSameGraph = (await ask({ question })).manifest.graphHash === after.manifest.graphHash;
      expect(isSameGraph).toBe(type !== 'md');
    },
  );

  it('resumes with no loss and no double when the worker dies at file 98 of 99', async () => {
    await server.stopWorker();
    const notes = Array.from({ length: 99 }, (_, index) => [
      `${index}.txt`,
      `Entry ${index} of the gate book.`,
    ]);
    await analyst.send(params, Object.fromEntries(notes));
    const { save } = ReadingKeeper.prototype;
    let stored = 0;
    const dying = jest
      .spyOn(ReadingKeeper.prototype, 'save')
      .mockImplementation(async function (tenant, caseId, outcomes) {
        // The first 97 are committed. The 98th is written, and the worker dies before its commit.
        const part = outcomes.slice(0, Math.max(1, 97 - stored));
        await save.call(this, tenant, caseId, part);
        if ((stored += part.length) > 97) throw new Error('The worker died');
      });
    await server.startWorker();
    await until(() => stored > 97);
    await server.stopWorker();
    expect((await analyst.api(routes.getCase, { params })).documentCounts).toMatchObject({
      ready: 97,
      pending: 2,
    });

    dying.mockRestore();
    await server.startWorker();
    await until(async () => (await analyst.api(routes.getCase, { params })).documentCounts.ready === 99);
    const rows = await server.sql(`SELECT content->>'text' AS text FROM fragments WHERE case_id = $1`, [
      params.caseId,
    ]);
    expect(rows.map(({ text }) => text).sort()).toEqual(notes.map(([, text]) => text).sort());
  });

  it('reads a failed document again on request', async () => {
    const [document] = await analyst.upload(params, { 'a.txt': ' ' });
    expect(await analyst.api(routes.retryDocument, about(document))).toMatchObject({
      status: 'pending',
      failureCode: null,
    });
    await until(
      async () => (await analyst.api(routes.getDocument, about(document))).failureCode === 'no-text',
    );
  });

  it('leads from a fragment to its page and its original', async () => {
    const bytes = await pdfFile(['The crane was built.', 'The cable had frayed.']);
    const [document] = await analyst.upload(params, { 'résumé.pdf': bytes });
    const [, fragment] = await fragmentsOf(document);
    const source = await analyst.api(routes.getFragmentSource, {
      params: { ...params, fragmentId: fragment.id },
    });
    expect(source).toMatchObject({
      before: 'The crane was built.\n\n',
      quotation: 'The cable had frayed.',
      after: '',
      boxes: [expect.any(Array)],
    });
    const page = (page) => analyst.api(routes.getPageImage, { params: { ...about(document).params, page } });
    expect((await page(2)).type).toBe('image/png');
    expect((await refusalOf(page(3))).status).toBe(404);
    expect(Buffer.from(await (await analyst.api(routes.getOriginal, about(document))).arrayBuffer())).toEqual(
      bytes,
    );
  });
});

describe('a living case', () => {
  it('takes a note as evidence, and leaves an earlier run as it was', async () => {
    await analyst.upload(params, harbourFiles);
    const before = await ask();
    await analyst.api(routes.addNote, {
      params,
      body: { title: 'Call', text: 'Orla Quill says that she signed out the violins.' },
    });
    const after = await ask();
    expect(after.fragments).toContainEqual(
      expect.objectContaining({ kind: 'note', source: 'First Analyst', title: 'Call' }),
    );
    expect(await analyst.settled(params, before.id)).toEqual(before);
  });

  it('leaves a file withdrawn when the archive that holds it is restored', async () => {
    const documents = await analyst.upload(params, { 'a.zip': zip(harbourFiles) });
    const [archive, planted] = [named(documents, 'a.zip'), named(documents, 'a.zip/ledger.md')];
    await analyst.api(routes.withdrawDocument, about(planted));
    await analyst.api(routes.withdrawDocument, about(archive));

    const { documentIds } = await analyst.api(routes.restoreDocument, about(archive));

    expect(documentIds).toHaveLength(4);
    expect(documentIds).not.toContain(planted.id);
  });

  it('withdraws an archive with its contents, keeps them in old runs, and restores them', async () => {
    const { 'ledger.md': ledger, ...rest } = harbourFiles;
    const documents = await analyst.upload(params, {
      ...rest,
      'a.zip': zip({ 'ledger.md': ledger, 'copy.txt': rest['manifest.txt'] }),
    });
    const before = await ask();
    const archive = named(documents, 'a.zip');
    const { documentIds } = await analyst.api(routes.withdrawDocument, about(archive));
    expect(documentIds).toEqual([archive.id, named(documents, 'a.zip/ledger.md').id]);
    expect(cited(await ask())).not.toContain('a.zip/ledger.md');

    const whatIf = await analyst.api(routes.startWhatIf, {
      params: { ...params, runId: before.id },
      body: { suppressed: [(await fragmentsOf(named(documents, 'canteen.txt')))[0].id] },
    });
    expect((await analyst.settled(params, whatIf.id)).fragments).toContainEqual(
      expect.objectContaining({ text: ledger, withdrawn: true }),
    );

    await analyst.api(routes.restoreDocument, about(archive));
    expect((await ask()).manifest.graphHash).toBe(before.manifest.graphHash);
    expect((await refusalOf(analyst.api(routes.restoreDocument, about(archive)))).status).toBe(409);
  });

  it('draws, retypes and cuts a link, and undoes that', async () => {
    const documents = await analyst.upload(params, harbourFiles);
    const [[canteen], [ledger]] = await Promise.all(
      ['canteen.txt', 'ledger.md'].map((name) => fragmentsOf(named(documents, name))),
    );
    const types = async () => (await describeFragment(canteen)).links.map(({ type }) => type);
    const ends = { from: canteen.id, to: ledger.id };
    await edit({ kind: 'draw-link', ...ends, type: 'causes', strength: 0.9, reason: 'Same owner' });
    expect(await types()).toEqual(['causes']);
    await edit({ kind: 'draw-link', ...ends, type: 'contradicts', strength: 0.9, reason: 'Closed then' });
    const cut = await edit({ kind: 'cut-link', ...ends });
    expect(await types()).toEqual([]);
    await analyst.api(routes.undoEdit, { params: { ...params, editId: cut.id } });
    expect(await types()).toEqual(['contradicts']);
    expect((await analyst.api(routes.listEdits, { params })).items).toHaveLength(2);
    expect((await refusalOf(edit({ kind: 'cut-link', from: canteen.id, to: 'nowhere' }))).status).toBe(404);
  });

  it('merges and splits names', async () => {
    const documents = await analyst.upload(params, {
      ...harbourFiles,
      'tip.txt': 'They say Grey Heron left town.',
    });
    const [[tip], [manifest]] = await Promise.all(
      ['tip.txt', 'manifest.txt'].map((name) => fragmentsOf(named(documents, name))),
    );
    const neighbours = async () => {
      const { links, neighbours } = await describeFragment(tip);
      const byName = links.filter(({ type }) => type === 'shared-name');
      return byName.map(({ to }) => neighbours.find(({ id }) => id === to).documentName).sort();
    };
    await edit({ kind: 'merge-names', names: ['Orla Quill', 'grey heron'] });
    expect(await neighbours()).toEqual(['manifest.txt', 'staff/roster.txt']);
    await edit({ kind: 'split-name', name: 'Orla Quill', fragmentIds: [manifest.id] });
    expect(await neighbours()).toEqual(['staff/roster.txt']);
  });

  it('uses corrected dates, sources and reliability in runs', async () => {
    const clipping = (outlet, text) => `${outlet}\nViolins missing\n14 March 2024\n\n${text}`;
    const documents = await analyst.upload(params, {
      'post.txt': clipping('The Post', 'A crate of violins was signed out at night.'),
      'echo.txt': clipping('The Echo', 'Somebody signed for one crate, with violins in it.'),
    });
    const unrated = await ask();
    const [best] = cited(unrated);
    const { id, source } = named(documents, best);
    await edit({ kind: 'rate-source', source, reliability: 0 });
    expect((await ask()).result.corridors[0].score).toBeLessThan(unrated.result.corridors[0].score);
    expect((await analyst.api(routes.listSources, { params })).items).toContainEqual({
      source,
      documentCount: 1,
      fragmentCount: 1,
      reliability: 0,
      ratings: [{ reliability: 0, documentCount: 1 }],
    });

    await edit({ kind: 'describe-document', documentId: id, date: '2023-01-02', source: 'The Star' });
    expect(await analyst.api(routes.getDocument, about({ id }))).toMatchObject({
      date: '2023-01-02',
      source: 'The Star',
      reliability: null,
    });
    expect(cited(await ask({ scope: { to: '2023-12-31' } }))).toEqual([best]);
    expect(cited(await ask({ scope: { sources: ['The Star'] } }))).toEqual([best]);
  });
});
