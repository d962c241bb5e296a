import { routes } from '@trails/contracts';
import { ReaderPool, UnreadableError } from '@trails/documents';
import { buildSegment, documentId, linkId } from '@trails/graph';
import { zip } from '../../libs/documents/src/testing/files';
import { harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

const crate = 'The crate of violins was signed out of the warehouse by Orla Quill on the night of the storm.';
const berth = 'Orla Quill paid cash for a berth at the northern pier in March.';
const soup = 'The canteen serves soup on Mondays and closes early in winter.';
const header = 'Tidewater Mutual, claim file seven.';

let server, ada;
beforeAll(async () => {
  server = await startTestServer();
  ada = await server.addPerson(await server.addWorkspace(), 'admin');
});
afterAll(() => server.close());
afterEach(() => jest.restoreAllMocks());

const quiet = () => until(async () => (await server.sql('SELECT FROM outbox_jobs')).length === 0);

/** Stands for the reader of one release. A passage's id is its line, so a new first line takes another's id. */
function readAs(passages) {
  jest.spyOn(ReaderPool.prototype, 'read').mockImplementation(async ({ bytes }) => {
    if (passages instanceof Error) throw passages;
    const id = documentId(bytes);
    const located = passages.map((each, at) => ({
      locator: { line: at + 1 },
      ...(each.text ? each : { text: each }),
    }));
    return { id, segment: buildSegment({ id, passages: located }), origin: {}, warnings: [], children: [] };
  });
}

async function openCase(passages) {
  const params = await server.addCase(ada);
  readAs(passages);
  const [{ id }] = await ada.upload(params, { 'report.txt': 'A report.' });
  const call = (route, { body = undefined, query = undefined, ...more } = {}) =>
    ada.api(route, { params: { ...params, documentId: id, ...more }, body, query });
  return {
    params,
    call,
    items: async (route, query?) => (await call(route, { query })).items,
    idOf: async (text) =>
      (await call(routes.listFragments)).items.find((each) => each.text.includes(text)).id,
    async run(body = {}) {
      const run = await ada.run(params, { question: harbourQuestion, seed: 'one', ...body });
      await quiet();
      return run;
    },
    async readAgain(next) {
      readAs(next);
      await call(routes.rereadDocument);
      await quiet();
      return call(routes.getDocument);
    },
  };
}

describe('a new reading that moves every passage', () => {
  let scene, old, before, after;
  const mark = (targetId, label, target = 'fragment') =>
    scene
      .call(routes.setMark, { body: { hypothesisId: old.hypothesisId, target, targetId, label } })
      .then(quiet);
  const linkOf = (ids) => linkId({ from: ids.crate, to: ids.berth, type: 'shared-name' });
  const ids = async () => ({
    crate: await scene.idOf(crate),
    berth: await scene.idOf(berth),
    soup: await scene.idOf(soup),
  });

  beforeAll(async () => {
    scene = await openCase([crate, berth, soup]);
    before = await ids();
    const edit = {
      kind: 'draw-link',
      from: before.crate,
      to: before.soup,
      type: 'same-night',
      strength: 0.9,
      reason: 'Seen there',
    };
    await scene.call(routes.addEdit, { body: { edit } });
    old = await scene.run();
    await mark(before.crate, 'keep');
    await mark(before.soup, 'reject');
    await mark(linkOf(before), 'keep', 'link');
    await scene.call(routes.createComment, {
      body: { target: { fragmentId: before.berth }, text: 'Which berth?' },
    });
    await scene.call(routes.saveToCasebook, { body: { fragmentId: before.crate, quote: crate } });
    await scene.call(routes.recordReading, { body: { fragmentIds: Object.values(before) } });
    await scene.call(routes.getCommonsLayer);
    await scene.readAgain([header, `1. ${crate}`, berth, soup]);
    after = await ids();
  });

  it('gives no id to other text than it had', async () => {
    const now = (await scene.items(routes.listFragments)).map(({ id }) => id);
    expect(new Set([...now, ...Object.values(before)]).size).toBe(7);
  });

  it('leaves the old run as it was, and able to be walked again', async () => {
    const run = await scene.call(routes.getRun, { runId: old.id });
    expect(run).toMatchObject(old);
    expect(run.fragments.find(({ id }) => id === before.crate)).toMatchObject({
      text: crate,
      superseded: true,
      currentId: after.crate,
    });
    expect((await scene.call(routes.verifyRun, { runId: old.id })).outcome).toBe('same');
  });

  it('moves marks, in lists, in the matrix and in what a run reads', async () => {
    expect(await scene.items(routes.listMarks)).toMatchObject([
      { targetId: after.crate, label: 'keep' },
      { targetId: after.soup, label: 'reject' },
      { targetId: linkOf(after), label: 'keep' },
    ]);
    await scene.call(routes.createHypothesis, { body: { text: old.request.question } });
    const { rows } = await scene.call(routes.getMatrix);
    expect(rows.filter(({ fragment }) => fragment.text.includes(crate))).toMatchObject([
      { fragment: { id: after.crate }, cells: [{ reading: 'corridor', marks: [{ kind: 'keep' }] }] },
    ]);
    const { fragments, links } = (await scene.run({ stepped: true })).manifest.commons;
    const biases = Object.fromEntries([...fragments, ...links]);
    expect(
      [after.crate, linkOf(after), after.soup, before.crate].map((id) => Math.sign(biases[id] ?? 0)),
    ).toEqual([1, 1, -1, 0]);
    const report = await scene.call(routes.exportFinding, { runId: old.id, body: { format: 'html' } });
    expect(await report.text()).toContain('marked it “keep”');
  });

  it('moves a saved quotation to where its words now stand', async () => {
    expect(await scene.items(routes.listCasebook)).toMatchObject([
      { fragment: { id: after.crate }, quote: { text: crate, span: { start: 3 } } },
    ]);
  });

  it('moves comments, drawn links, citations and what was read', async () => {
    for (const fragmentId of [before.berth, after.berth])
      expect(await scene.items(routes.listComments, { fragmentId })).toMatchObject([
        { target: { fragmentId: after.berth } },
      ]);
    expect(await scene.items(routes.listEdits)).toMatchObject([
      { edit: { from: after.crate, to: after.soup } },
    ]);
    const { fragment, links } = await scene.call(routes.getFragment, { fragmentId: before.soup });
    expect([fragment.id, links.map(({ reason }) => reason)]).toEqual([
      after.soup,
      expect.arrayContaining(['Seen there']),
    ]);
    expect(await scene.call(routes.getFragmentSource, { fragmentId: before.crate })).toMatchObject({
      fragmentId: after.crate,
      before: `${header}\n\n`,
      quotation: `1. ${crate}`,
    });
    expect(await scene.items(routes.listUnread)).toMatchObject([{ text: header }]);
  });

  it("takes an old run's ids for today's", async () => {
    expect(await scene.run({ suppressed: [before.berth] })).toMatchObject({
      status: 'finished',
      request: { suppressed: [after.berth] },
    });
    await mark(before.soup, null);
    expect(await scene.items(routes.listMarks, { targetId: after.soup })).toEqual([]);
    expect((await scene.call(routes.getCommonsLayer)).fragments.filter(({ amount }) => amount < 0)).toEqual(
      [],
    );
  });

  it('makes no new version of the same reading', async () => {
    const { graphVersion } = await scene.call(routes.getCase);
    await scene.readAgain([header, `1. ${crate}`, berth, soup]);
    expect((await scene.call(routes.getCase)).graphVersion).toBe(graphVersion);
  });

  it('follows through further readings, says what is gone, and leaves the Warden nothing to find', async () => {
    expect((await scene.readAgain([crate, soup])).warnings).toEqual([expect.stringContaining('lacks: 2')]);
    expect((await scene.items(routes.listMarks))[0].targetId).toBe(before.crate);
    await scene.readAgain([soup, header, berth, crate]);
    const now = await ids();
    expect((await scene.items(routes.listMarks)).map(({ targetId }) => targetId)).toEqual([
      now.crate,
      linkOf(now),
    ]);
    expect(await scene.items(routes.listComments, { fragmentId: now.berth })).toHaveLength(1);
    expect((await scene.call(routes.getRun, { runId: old.id })).fragments).toMatchObject(old.fragments);

    await scene.call(routes.startSweep, { body: { caseId: scene.params.caseId } });
    await quiet();
    expect(await scene.items(routes.listWardenRecords)).toEqual([]);
  });

  it('is erased with all the others', async () => {
    await scene.call(routes.eraseDocument);
    for (const table of ['fragments', 'blob_chunks'])
      expect(await server.sql(`SELECT FROM ${table} WHERE case_id = $1`, [scene.params.caseId])).toEqual([]);
    expect((await refusalOf(scene.call(routes.rereadDocument))).status).toBe(409);
  });
});

test('a reading that fails leaves the earlier one, still marked as old', async () => {
  const scene = await openCase([crate]);
  await server.sql('UPDATE documents SET reader_version = 1 WHERE case_id = $1', [scene.params.caseId]);
  expect(await scene.readAgain(new UnreadableError('crashed', 'Its reader crashed.'))).toMatchObject({
    status: 'ready',
    fragmentCount: 1,
    outdated: true,
    warnings: ['Not read again: Its reader crashed. The earlier reading is kept.'],
  });
  expect(await scene.readAgain([crate])).toMatchObject({ outdated: false, warnings: [] });
});

test("a message's place in its conversation is stored, served and erased", async () => {
  const message = {
    text: crate,
    recipients: ['Selma Vikander'],
    thread: 'a1b2',
    isQuoted: true,
    locator: { heading: 'Tomas Reyl', paragraph: 2, part: 'comment', slide: 3, hidden: true },
  };
  const scene = await openCase([message]);
  expect(await scene.items(routes.listFragments)).toMatchObject([message]);
  expect((await scene.run()).fragments).toMatchObject([message]);
  for (const name of ['Selma Vikander', 'Tomas Reyl'])
    await scene.call(routes.addEdit, {
      body: { edit: { kind: 'rate-source', source: name, reliability: 0.5 } },
    });

  await scene.call(routes.eraseDocument);
  expect(await scene.items(routes.listEdits)).toEqual([]);
});

describe('an upload', () => {
  const send = (params, contents) =>
    ada.api(routes.uploadDocuments, {
      params,
      files: Object.entries<any>(contents).map(([name, text]) => ({ name, content: new Blob([text]) })),
    });

  it('says why an erased or withdrawn file added nothing, in an archive too', async () => {
    const params = await server.addCase(ada);
    const [a, b] = await ada.upload(params, { 'a.txt': crate, 'b.txt': berth });
    await ada.api(routes.eraseDocument, { params: { ...params, documentId: a.id } });
    await ada.api(routes.withdrawDocument, { params: { ...params, documentId: b.id } });

    expect((await send(params, { 'again.txt': crate, 'b.txt': berth, 'c.txt': soup })).skipped).toEqual([
      { name: 'again.txt', code: 'erased', reason: expect.stringContaining('cannot be added again') },
      { name: 'b.txt', code: 'withdrawn', reason: expect.stringContaining('Restore it') },
    ]);
    const documents = await ada.upload(params, { 'all.zip': zip({ 'a.txt': crate, 'b.txt': berth }) });
    expect(documents.find(({ names }) => names[0] === 'all.zip').warnings).toEqual([
      expect.stringMatching(/erased.*: 1/),
      expect.stringMatching(/withdrawn.*: 1/),
    ]);
  });

  it("skips a folder's clutter, but not a hidden file or folder that was picked", async () => {
    const params = await server.addCase(ada);
    const clutter = [
      'box/.DS_Store',
      'box/Thumbs.db',
      'box/~$draft.docx',
      'box/.git/HEAD',
      '__MACOSX/._a.txt',
    ];
    const filesOf = (names) => Object.fromEntries(names.map((name) => [name, name]));
    expect((await send(params, filesOf(clutter))).documents).toEqual([]);

    const { documents, skipped } = await send(params, filesOf([...clutter, '.bash_history', '.mail/a.txt']));
    expect(skipped).toMatchObject(clutter.map((name) => ({ name, code: 'clutter' })));
    expect(documents.flatMap(({ names }) => names).sort()).toEqual(['.bash_history', '.mail/a.txt']);
  });
});

it("keeps an event's correction when a new reading moves its words", async () => {
  const sold = 'The firm was sold in 1998.';
  const scene = await openCase([`It was founded in 1950. ${sold}`]);
  const [, { id: eventId }] = await scene.items(routes.getChronology);
  await scene.call(routes.changeEvent, { eventId, body: { when: { date: '1999' } } });
  await scene.readAgain([header, `1. It was founded, they say, in 1950. ${sold}`]);
  expect(await scene.items(routes.getChronology)).toMatchObject([
    { when: { date: '1950' } },
    { when: { date: '1999' }, quote: sold, fragment: { id: await scene.idOf(sold) } },
  ]);
});
