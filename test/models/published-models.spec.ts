import { createManifest, Walk } from '@trails/swarm';
import { InferencePool, LocalModels, LocalScorer, withJudgements } from '@trails/models';
import { installModels } from '../../apps/cli/src/models/open-scorer';
import { Progress } from '../../apps/cli/src/output/progress';
import { memoryCache } from '../../libs/models/src/testing/memory-cache';
import { graphOfTexts } from '../../libs/models/src/testing/sample';

jest.setTimeout(180_000);
let pool, models;
beforeAll(async () => {
  pool = new InferencePool(await installModels(new Progress()));
  models = new LocalModels(pool, memoryCache());
}, 600_000);
afterAll(() => pool?.close());

const pairs = (...all) => all.map((texts) => ({ texts, documentIds: [] }));
const graph = graphOfTexts([
  'The canteen serves soup on Mondays and closes early in winter.',
  'A physician was bribed to falsify the autopsy.',
  'Orla Quill drove the van to the pier on Friday night.',
  'Orla Quill cannot drive, and was in hospital on Friday night.',
  'The museum has no paintings by Rembrandt.',
]);

async function ask(question) {
  const { request, judgements } = await new LocalScorer(models).score(graph, { question, seed: '1' });
  return new Walk(graph, withJudgements(createManifest(graph, request), judgements)).finish().result();
}

test("the cross-encoder gives the scores on its publisher's model card, to within quantization", async () => {
  const question = 'How many people live in Berlin?';
  const [answers, strays] = await models.rerank(
    pairs(
      [
        question,
        'Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.',
      ],
      [question, 'Berlin is well known for its museums.'],
    ),
  );
  expect(answers).toBeCloseTo(8.607, 0);
  expect(strays).toBeCloseTo(-4.32, 0);
});

test('the stance model reads word order, in a short premise and at the end of a long one', async () => {
  const filler = 'The report goes on at length about the weather and the tides of that spring. '.repeat(10);
  const claim = 'The clerk paid the captain.';
  const [same, reversed, far] = await models.entail(
    pairs(
      ['The captain was paid by the clerk.', claim],
      ['The clerk was paid by the captain.', claim],
      [`${filler}The clerk never paid the captain.`, claim],
    ),
  );
  expect(same.entailment).toBeGreaterThan(Math.max(0, reversed.entailment));
  expect(far.contradiction).toBeGreaterThan(Math.max(0, far.entailment));
});

test('the stance model keeps a verdict that rounding all tokens on one scale would flip', async () => {
  const [{ contradiction }] = await models.entail(
    pairs(['Isia Vann was in Lisbon for the whole of March.', 'Isia Vann was in Kiel on 12 March']),
  );
  // 3.68 is what the same weights give in floats throughout.
  expect(contradiction).toBeCloseTo(3.68, 0);
});

test('a question finds a passage that shares none of its words, and nonsense finds nothing', async () => {
  const { ranking } = await ask('Which doctor lied?');
  expect(ranking[0].fragmentId).toBe(graph.fragment(1).id);
  expect((await ask('quasar zeppelin')).outcome).toBe('no-match');
});

test('the reader points to the words that answer, and says when none do', async () => {
  const passage = 'On Friday night Orla Quill drove the van to the pier.';
  const [[start, end, sure], [, , unsure]] = await models.read(
    pairs(['Who drove the van?', passage], ['Who sold the boat?', passage]),
  );
  expect(passage.slice(start, end)).toBe('Orla Quill');
  expect([sure > 0, unsure < 0]).toEqual([true, true]);
});

test('a question is answered with a quotation, and one that nothing answers is declined', async () => {
  expect((await ask('What does the canteen serve on Mondays?')).answer).toMatchObject({
    status: 'answered',
    quotes: [{ text: expect.stringContaining('soup') }],
  });
  expect((await ask('How much did the van cost?')).answer.status).toBe('not-found');
});

test('a theory gets its support, and only the passage that denies it as contrary evidence', async () => {
  const { corridors, contrary } = await ask('Orla Quill drove to the pier on Friday.');
  expect(corridors[0].steps).toContainEqual(
    expect.objectContaining({ fragmentId: graph.fragment(2).id, stance: 'supports' }),
  );
  expect(contrary.filter(({ against }) => against === null)).toMatchObject([
    { fragmentId: graph.fragment(3).id, kind: 'contradicts' },
  ]);
});
