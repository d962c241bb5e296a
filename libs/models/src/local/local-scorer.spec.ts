import { buildGraph } from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';
import { listJudgements, withJudgements } from '../scorer';
import { memoryCache } from '../testing/memory-cache';
import { graphOfTexts, harbourTexts, QUESTION, segmentOfTexts } from '../testing/sample';
import { isStatement } from './judge-stance';
import { LocalModels } from './local-models';
import { LocalScorer } from './local-scorer';

const SUBJECTS = [/crates|cargo/i, /soup/i, /zeppelin/i];

/** Models made by rule: a text's vector is its subject, "never" contradicts both ways, and "hardly" one way. */
function ruleModels(cache = memoryCache()) {
  const asked = { embed: [], rerank: [], entail: [] };
  const rules = {
    embed: (text) => SUBJECTS.flatMap((subject) => Array(9).fill(subject.test(text) ? 1 / 3 : 0)),
    rerank: (_question, text) => [
      /cargo/.test(text) ? 9 : /elsewhere/.test(text) ? 1 : /crates/.test(text) ? 3 : -9,
    ],
    entail: (premise, claim) =>
      /never/.test(premise + claim) || /hardly/.test(premise) ? [-3, 0, 4] : [4, 0, -3],
  };
  const run = async (role, inputs) => {
    asked[role].push(...inputs);
    return inputs.map((input) => Float32Array.from(rules[role](...input)));
  };
  const models = new LocalModels({ run }, cache);
  return {
    asked,
    models,
    score: (graph, request) => new LocalScorer(models).score(graph, { seed: '1', ...request }),
  };
}

const resultOf = (graph, { request, judgements }) =>
  new Walk(graph, withJudgements(createManifest(graph, request), judgements)).finish().result();

it('finds and links a fragment that shares no word with the question', async () => {
  const graph = graphOfTexts(['The crates were counted.', 'Soup is served.', 'A lorry took the cargo.']);
  const scored = await ruleModels().score(graph, { question: 'Who moved the crates?' });
  expect(listJudgements(scored)[0]).toMatchObject({
    fragmentId: graph.fragment(2).id,
    relevance: 1,
    stance: 'unjudged',
  });
  expect(scored.judgements.links).toContainEqual([
    graph.fragment(0).id,
    graph.fragment(2).id,
    expect.any(Number),
  ]);
});

it('says that nothing matches when nothing is near either', async () => {
  const graph = graphOfTexts(harbourTexts(4));
  expect(resultOf(graph, await ruleModels().score(graph, { question: 'zeppelin' })).outcome).toBe('no-match');
});

it('says "contradicts" only of what bears on the statement and denies it both ways, and leaves other subjects unjudged', async () => {
  const long = `${'The weather was fair and '.repeat(20)}warm. Isia Vann never moved crates. It rained later.`;
  const graph = graphOfTexts([
    'Isia Vann took crates.',
    long,
    'The crates hardly moved.',
    'Isia Vann never had soup.',
    'Crates are never kept elsewhere.',
  ]);
  const scored = await ruleModels().score(graph, { question: QUESTION });
  const ids = [0, 1, 2, 3, 4].map((at) => graph.fragment(at).id);
  expect(Object.fromEntries(scored.judgements.stances)).toEqual({
    [ids[0]]: 'supports',
    [ids[1]]: 'contradicts',
    [ids[2]]: 'neutral',
    [ids[4]]: 'neutral',
  });
  expect(resultOf(graph, scored).contrary.filter(({ against }) => against === null)).toMatchObject([
    { fragmentId: ids[1], kind: 'contradicts' },
    { fragmentId: ids[2], kind: 'possible-conflict' },
    { fragmentId: ids[4], kind: 'possible-conflict' },
  ]);
  expect([...scored.rationales]).toEqual([
    [ids[1], 'Judged on “Isia Vann never moved crates. It rained later.”'],
  ]);
});

it('compares no more fragments in a large case than in a small one', async () => {
  const { asked, score } = ruleModels();
  await score(graphOfTexts(harbourTexts(1500)), { question: QUESTION });
  expect(asked.rerank.length + asked.entail.length).toBeLessThanOrEqual(50);
});

it('leaves a fragment that the models cannot read enough of to keywords, and says so', async () => {
  const graph = graphOfTexts([
    `${'It rained. '.repeat(300)}Vann moved the crates.`,
    'The crates were counted.',
  ]);
  const { judgements, scoring } = await ruleModels().score(graph, { question: 'Who moved the crates?' });
  expect(judgements.relevance.map(([id]) => id)).toEqual([graph.fragment(1).id]);
  expect(scoring).toMatchObject({ byModel: 1, byKeyword: 1, notes: [expect.stringContaining('too long')] });
});

it('judges nothing outside the scope', async () => {
  const graph = graphOfTexts(harbourTexts(4));
  const scored = await ruleModels().score(graph, { question: QUESTION, scope: { sources: ['Another'] } });
  expect(scored.judgements).toBeUndefined();
});

it('embeds only what a new version of the case has added', async () => {
  const { asked, models } = ruleModels();
  const first = segmentOfTexts(harbourTexts(100), 'b'.repeat(20));
  await models.index(buildGraph([first]));
  asked.embed = [];
  const { vectors } = await models.index(buildGraph([first, segmentOfTexts(['Soup.'], 'a'.repeat(20))]));
  expect(asked.embed).toEqual([['Soup.']]);
  expect([vectors.length, vectors[0][9], vectors[1][9]]).toEqual([101, 85, 0]);
});

it('embeds a case once for runs that come together, and goes on when the first is cancelled', async () => {
  const { asked, models } = ruleModels();
  const graph = graphOfTexts(harbourTexts(300));
  const cancelled = models.index(graph, (done) => done > 0 && Promise.reject(new Error('Cancelled')));
  const others = Promise.all([models.index(graph), models.index(graph)]);
  await expect(cancelled).rejects.toThrow('Cancelled');
  expect((await others)[1].vectors).toHaveLength(300);
  expect(asked.embed).toHaveLength(300);
});

it('leaves a question in another script to keywords, and says so', async () => {
  const { scoring, judgements } = await ruleModels().score(graphOfTexts(['Ящики увезли ночью.']), {
    question: 'Кто увёз ящики?',
  });
  expect([judgements, scoring.byKeyword, scoring.notes]).toEqual([
    undefined,
    1,
    [expect.stringContaining('another script')],
  ]);
});

it.each([
  ['Vann moved the crates', true],
  ['Isia moved them.', true],
  ['who moved the crates', false],
  ['List the drivers of the van', false],
  ['Isia Vann', false],
  ['The crates went where?” ', false],
])('takes "%s" for a statement: %s', (text, expected) => expect(isStatement(text)).toBe(expected));
