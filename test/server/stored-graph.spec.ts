import { routes } from '@trails/contracts';
import { Database } from '@trails/database';
import { CheckpointStore, GraphStore } from '@trails/features/graphs';
import { GraphBuilder } from '@trails/graph';
import { generateSet } from '../../eval/sets/generate-set';
import { until } from '../testing/person';
import { startTestServer } from '../testing/server';

const [{ records, questions }] = generateSet('stored', 2000, 1).haystacks;
const asked = { question: questions[0].text, seed: '1', cold: true };
let server, analyst, params, documents;
beforeAll(async () => {
  server = await startTestServer();
  analyst = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(analyst);
  documents = await analyst.upload(params, {
    'corpus.jsonl': records.map((record) => JSON.stringify(record)).join('\n'),
  });
});
afterAll(() => server.close());

const storedNames = async () =>
  (await server.sql(`SELECT DISTINCT document_id FROM blob_chunks WHERE kind IN ('seal', 'checkpoint')`)).map(
    (row) => row.document_id,
  );

test('a new process goes on from the checkpoint, replaces an edited one, and erasure removes it', async () => {
  await analyst.run(params, asked);
  const first = await until(
    async () => (await server.sql(`SELECT document_id FROM blob_chunks WHERE kind = 'seal'`))[0]?.document_id,
  );
  await analyst.upload(params, { 'later.txt': `${records[0].title} came back.` });
  const { hash } = await analyst.run(params, asked);

  const restore = jest.spyOn(GraphBuilder.prototype, 'restore');
  await server.restart();
  expect((await analyst.run(params, asked)).hash).toBe(hash);
  expect(restore).toHaveReturned();
  expect(await storedNames()).toEqual([first]);

  restore.mockClear();
  const { id: drillId } = await analyst.api(routes.startDrill, { params, body: {} });
  const drill = () => analyst.api(routes.getDrill, { params: { ...params, drillId } });
  await until(async () => (await drill()).status !== 'running');
  expect(await drill()).toMatchObject({
    status: 'passed',
    fragments: expect.arrayContaining([expect.anything()]),
  });
  expect(restore).toHaveReturned();

  await server.sql(
    `UPDATE blob_chunks SET bytes = set_byte(bytes, 5000, get_byte(bytes, 5000) # 1)
     WHERE kind = 'checkpoint' AND length(bytes) > 5000`,
  );
  await server.restart();
  restore.mockClear();
  expect((await analyst.run(params, asked)).hash).toBe(hash);
  expect(restore).not.toHaveBeenCalled();
  await until(async () => !(await storedNames()).includes(first));

  await analyst.api(routes.eraseDocument, {
    params: { ...params, documentId: documents[0].id },
    body: { reason: 'Asked to' },
  });
  expect(await storedNames()).toEqual([]);
});

test.each(['deleted', 'erased'])(
  'no checkpoint is left of evidence that is %s while one is being written',
  async (fate) => {
    const doomed = await server.addCase(analyst);
    const [{ id: documentId }] = await analyst.upload(doomed, {
      'corpus.jsonl': records.map((record) => JSON.stringify(record)).join('\n'),
    });
    const { inCase } = Database.prototype;
    const keep = jest.spyOn(CheckpointStore.prototype, 'keep');
    keep.mockClear();
    const lock = jest.spyOn(Database.prototype, 'inCase').mockImplementation(async function (...given) {
      const outcome = await inCase.apply(this, given);
      if ((await storedNames()).length === 0) return outcome;
      lock.mockRestore();
      await (fate === 'deleted'
        ? analyst.api(routes.deleteCase, { params: doomed })
        : analyst.api(routes.eraseDocument, {
            params: { ...doomed, documentId },
            body: { reason: 'Asked to' },
          }));
      return outcome;
    });
    await analyst.api(routes.listSources, { params: doomed });
    await (
      await until(() => keep.mock.results.find((_, at) => keep.mock.calls[at][0].caseId === doomed.caseId))
    ).value;
    expect(Database.prototype.inCase).toBe(inCase);
    expect(await storedNames()).toEqual([]);
  },
);

test("a deleted case's graph leaves the memory", async () => {
  const doomed = await server.addCase(analyst);
  await analyst.upload(doomed, { 'memo.txt': 'The crate left on Monday.' });
  const current = jest.spyOn(GraphStore.prototype, 'current');
  await analyst.api(routes.listSources, { params: doomed });
  const graphs: GraphStore = current.mock.contexts.at(-1);
  expect((await graphs.beforeCommit(doomed, 1)).fragmentCount).toBe(1);
  await analyst.api(routes.deleteCase, { params: doomed });
  await graphs.dropErased();
  expect((await graphs.beforeCommit(doomed, 1)).fragmentCount).toBe(0);
});
