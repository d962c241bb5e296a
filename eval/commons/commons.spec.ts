import { Random, times } from '../random';
import { IndexedCorpus } from '../sets/indexed-corpus';
import { measureSet } from './measure-set';
import { renderPlot, renderTables } from './report';
import { reword } from './reword';
import { playStream } from './stream';
import { caseTask, passageTask } from './tasks';
import { ask } from './team';

const words = times(12, (n) => `harbour${'abcdefghijkl'[n]}`);
// For each word, the passage that people want is the worst of eight matches: only a review can lift it.
const records = words.flatMap((word) =>
  times(8, (n) => ({
    _id: `${word}-${n}`,
    text: `${word} ${times(1 + n, (filler) => `${word}x${n}y${filler}`).join(' ')}`,
  })),
);
const questionOn = (word, ending) =>
  passageTask(corpus, {
    id: word + ending,
    text: `${word} ${ending}`,
    gold: new Map([[`${word}-7`, 1]]),
  } as any);
let corpus;
beforeAll(async () => (corpus = await IndexedCorpus.of(records)));

it("scores each question before it deposits, so only another question's marks can help it", () => {
  const questions = words.flatMap((word) => [questionOn(word, 'why'), questionOn(word, 'when')]);
  const seen = new Set();
  for (const { questionId, cold, warm } of playStream(corpus.graph, questions, '1')) {
    const word = questionId.slice(0, words[0].length);
    expect([cold, warm.runs, warm.marks]).toEqual([0, 0, Number(seen.has(word))]);
    seen.add(word);
  }
});

it('reports a gain that grows along the stream, the same each time', () => {
  const stream = words.flatMap((word) => ['why', 'when', 'how'].map((ending) => questionOn(word, ending)));
  const options = { split: 'test', orders: 2, runs: 20 };
  const measure = () => measureSet({ name: 'harbour', graph: corpus.graph, stream, scored: stream }, options);
  const result = measure();
  expect(result.stretches.at(-1).marks.difference).toBeGreaterThan(result.stretches[0].marks.difference);
  expect(result.secondHalf.noisyMarks.difference).toBeLessThan(result.secondHalf.marks.difference);
  expect(measure()).toEqual(result);
  expect(renderTables([result], options)).toContain('36 / 36');
  expect(renderPlot([result])).toContain('harbour: recall@5');
});

it("scores a labelled case by the share of an answer's pieces among the five best", () => {
  const task = caseTask(corpus.graph, { text: words[0], pieces: [new Set([0, 1]), new Set([7])] });
  expect(task.recallAt5(ask(corpus.graph, task, '1').cold)).toBe(0.5);
  expect([1, 2, 7].map((at) => task.isRelevant(corpus.graph.fragments.id(at)))).toEqual([true, false, true]);
});

it('rewords at least one common word, and keeps names and figures', () => {
  for (const seed of times(20, String)) {
    expect(reword('Who paid Orla Quill 40?', ['owes'], new Random(seed))).toBe('Who owes Orla Quill 40?');
  }
});
