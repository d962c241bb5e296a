import { buildGraph, buildSegment } from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';
import { listJudgements, withJudgements } from '../scorer';
import { memoryCache } from '../testing/memory-cache';
import { graphOfTexts, harbourTexts, QUESTION } from '../testing/sample';
import { LocalModels } from './local-models';
import { LocalScorer } from './local-scorer';

const FILLER = Array.from({ length: 80 }, (_, at) => `nothing of note on day ${at}.`);

/** Models made by rule: "cargo" answers best, the reader points to a surname or a sum, and "never" contradicts. */
function ruleModels(changed = {}) {
  const asked = { liken: [], rerank: [], review: [], read: [], entail: [] };
  const rules = {
    liken: (word) => (word === 'crates' ? ['cargo'] : []),
    rerank: (_question, text) => [/cargo|pounds/.test(text) ? 9 : /crates/.test(text) ? 3 : -9],
    review: (_question, text) => [/cargo|pounds/.test(text) ? 2 : /crates/.test(text) ? 1 : -2],
    read: (question, text) => {
      const found = (/^Who/.test(question) ? /Veldt|Vann/ : /\d+ pounds/).exec(text);
      return found ? [found.index, found.index + found[0].length, 12] : [0, 1, -20];
    },
    entail: (premise) =>
      /never/.test(premise) ? [-3, 0, 4] : /took/.test(premise) ? [4, 0, -3] : [-3, 4, -3],
    ...changed,
  };
  const run = async (task, inputs) => {
    asked[task].push(...inputs);
    return inputs.map((input) => rules[task](...input));
  };
  const scorer = new LocalScorer(new LocalModels({ run }, memoryCache()));
  return { asked, score: (graph, request) => scorer.score(graph, { seed: '1', ...request }) };
}

const resultOf = (graph, { request, judgements }) =>
  new Walk(graph, withJudgements(createManifest(graph, request), judgements)).finish().result();

it('finds a fragment that shares no word with the question', async () => {
  const graph = graphOfTexts([
    'The crates were counted.',
    'Soup is served.',
    'Vann drove off with the cargo.',
  ]);
  const scored = await ruleModels().score(graph, { question: 'Who moved the crates?' });
  expect(listJudgements(scored)[0]).toMatchObject({ fragmentId: graph.fragment(2).id, stance: 'unjudged' });
  expect(resultOf(graph, scored).ranking[0].fragmentId).toBe(graph.fragment(2).id);
});

it('lets the second re-ranker order the finalists, without making them seem more or less relevant', async () => {
  const graph = graphOfTexts([
    'The crates were counted.',
    'The crates were moved at dawn.',
    'Soup is served.',
  ]);
  const gradesBy = async (review) => {
    const { judgements } = await ruleModels({ review }).score(graph, { question: 'What of the crates?' });
    return [0, 1].map((at) => judgements.relevance.find(([id]) => id === graph.fragment(at).id)[1]);
  };
  const even = await gradesBy(() => [7]);
  const [counted, moved] = await gradesBy((_question, text) => [/dawn/.test(text) ? 8 : 7]);
  expect(moved).toBeGreaterThan(counted);
  expect(counted + moved).toBe(even[0] + even[1]);
});

it('reads on from the name that it found, into a passage with none of the question in it', async () => {
  const graph = graphOfTexts([
    'The harbour gate was unlocked by the watchman, Joris Veldt.',
    ...Array.from({ length: 12 }, (_, at) => `On day ${at} the office heard that Joris Veldt was on duty.`),
    'Each week Anna Brook hands Joris Veldt 40 pounds.',
  ]);
  const scored = await ruleModels().score(graph, {
    question: 'What does the watchman who unlocked the gate earn?',
  });
  expect(scored.judgements.steps.map(([, to]) => to)).toContain(graph.fragment(13).id);
});

it('says that nothing matches when nothing is alike either', async () => {
  const graph = graphOfTexts(harbourTexts(4));
  expect(resultOf(graph, await ruleModels().score(graph, { question: 'zeppelin' })).outcome).toBe('no-match');
});

it('reads who is described, asks the rest with that name, and pins only ids and integers', async () => {
  const graph = graphOfTexts([
    'Ines Harrow watched as Tomas Veldt counted the crates.',
    'The bank says that Ines Harrow is owed nothing.',
    'It was a wet day, and the office stayed shut until well after the noon bell had rung across the quay. The wage of Tomas Veldt came to 900 pounds, and the cashier paid it out on Fridays without fail.',
    ...FILLER,
  ]);
  const { asked, score } = ruleModels();
  const scored = await score(graph, { question: 'What is the wage of the clerk who counted the crates?' });
  expect(asked.read.map(([question]) => question)).toContain('What is the wage of Tomas Veldt?');
  const { fragmentIds, quotes } = resultOf(graph, scored).answer;
  expect(fragmentIds).toEqual([0, 2].map((at) => graph.fragment(at).id));
  expect(quotes[0].text).toMatch(/^The wage of Tomas Veldt came to 900 pounds/);
  const { scorer: _scorer, ...pinned } = scored.judgements;
  for (const value of Object.values(pinned).flat(2))
    expect(value === null || Number.isInteger(value) || graph.indexOf(value) >= 0).toBe(true);
});

it('shows a model the heading and the sender, and the part of a long passage that matches', async () => {
  const text = `${'It rained. '.repeat(300)}Vann moved the crates.`;
  const graph = buildGraph([
    buildSegment({ id: 'mail', passages: [{ text, title: 'Friday', source: 'Orla Quill', locator: {} }] }),
  ]);
  const { asked, score } = ruleModels();
  const scored = await score(graph, { question: 'Who moved the crates?' });
  expect(asked.rerank[0][1]).toMatch(/^Friday\. Orla Quill: It rained.{700,850}Vann moved the crates\.$/);
  const [[, , start, end]] = scored.judgements.readings;
  expect(text.slice(start, end)).toBe('Vann');
});

it.each([
  ['Isia Vann took the crates from the harbour.', 'supported'],
  ['Isia Vann never moved crates from the harbour.', 'refuted'],
  ['Isia Vann saw crates at the harbour.', 'undecided'],
])('given "%s", finds the statement %s', async (text, verdict) => {
  const graph = graphOfTexts([text, ...FILLER]);
  const { answer, contrary } = resultOf(graph, await ruleModels().score(graph, { question: QUESTION }));
  expect([answer.verdict, contrary.length]).toEqual([verdict, Number(verdict === 'refuted')]);
});

it('reads no more fragments in a large case than in a small one', async () => {
  const { asked, score } = ruleModels();
  await score(graphOfTexts(harbourTexts(1500)), { question: QUESTION });
  expect(asked.rerank.length + asked.entail.length).toBeLessThanOrEqual(50);
});

it('judges nothing outside the scope', async () => {
  const graph = graphOfTexts(harbourTexts(4));
  const scored = await ruleModels().score(graph, { question: QUESTION, scope: { sources: ['Another'] } });
  expect(scored.judgements).toBeUndefined();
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
