import { routes } from '@trails/contracts';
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

/** The transaction that wrote the stored index. It changes only when a process had to build the graph. */
const writer = async () =>
  (await server.sql(`SELECT xmin::text FROM blob_chunks WHERE kind = 'index'`))[0]?.xmin;

async function runAfterRestart() {
  await server.restart();
  const { hash } = await analyst.run(params, asked);
  // Stopping waits for an index that is being stored.
  await server.restart();
  return hash;
}

test('a new worker loads the stored index, distrusts an edited one, and erasure removes it', async () => {
  const { hash } = await analyst.run(params, asked);
  const first = await until(writer);

  expect(await runAfterRestart()).toBe(hash);
  expect(await writer()).toBe(first);

  await server.sql(
    `UPDATE blob_chunks SET bytes = set_byte(bytes, 30, get_byte(bytes, 30) # 1) WHERE kind = 'index-signature'`,
  );
  expect(await runAfterRestart()).toBe(hash);
  expect(await writer()).not.toBe(first);

  await analyst.api(routes.eraseDocument, {
    params: { ...params, documentId: documents[0].id },
    body: { reason: 'Asked to' },
  });
  expect(await writer()).toBeUndefined();
});
