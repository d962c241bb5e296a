import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { evaluate } from './evaluate';
import { renderTables } from './report/tables';
import { scoreSet } from './score-set';
import { generateSet } from './sets/generate-set';
import { toJsonLines } from './sets/indexed-corpus';
import { loadSet, withTitles } from './sets/load-set';

const root = mkdtempSync(join(tmpdir(), 'trails-eval-spec-'));
afterAll(() => rmSync(root, { recursive: true }));

function write(path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
  return join(root, path);
}

const set = generateSet('spec', 60, 24);
const [{ records, questions }] = set.haystacks;

function writeBeir(name, splits) {
  write(`${name}/corpus.jsonl`, toJsonLines(records));
  write(
    `${name}/queries.jsonl`,
    toJsonLines(questions.map(({ id, text }) => ({ _id: id, text, metadata: { hops: 2 } }))),
  );
  for (const [split, chosen] of Object.entries(splits)) {
    const lines = chosen.flatMap(({ id, gold }) =>
      [...gold.keys()].map((passage) => `${id}\t${passage}\t1\r\n`),
    );
    write(`${name}/qrels/${split}.tsv`, `query-id\tcorpus-id\tscore\r\n${lines.join('')}`);
  }
  return join(root, name);
}

const options = {
  split: 'test',
  titles: ['kept'],
  methods: ['swarm', 'trails-off', 'bm25'],
  seeds: 2,
  planted: false,
};
const quietly = () => undefined;

describe('an evaluation', () => {
  it('tunes on train, scores test, and says what was not run', async () => {
    const folder = writeBeir('whole', { train: questions.slice(0, 8), test: questions.slice(8) });
    const evaluation = await evaluate([folder, writeBeir('no-test', {})], options, quietly);

    expect(evaluation.tuning.sets).toEqual(['whole']);
    expect(evaluation.settings.trailsOffNoise).toBe(evaluation.tuning.best);
    expect(evaluation.sets[0].methods.bm25.recall5.questionCount).toBe(16);
    expect(evaluation.sets[0].methods.bm25.recall5.swarmLead.difference).toBeGreaterThan(0);
    expect(evaluation.trailsWorth.curves[0].means.at(-1)).toBeCloseTo(
      evaluation.sets[0].methods.swarm.recall5.mean,
    );
    const tables = renderTables(evaluation).replace(/ +/g, ' ');
    expect(tables).toMatch(/\| whole \| Recall@5 \|( [\d.]+ \|){3}\n/);
    expect(tables).toMatch(/\| no-test \| Recall@5 \|( not run \|){3}/);
  });

  it('refuses to score a question that it tuned on', async () => {
    const folder = writeBeir('leaky', { train: questions.slice(0, 9), test: questions.slice(8) });
    await expect(evaluate([folder], options, quietly)).rejects.toThrow('Question q8 is used for tuning');
  });

  it.each([
    [records.slice(0, 11).map(({ _id }) => _id), /returned 11 passages/],
    [['p1', 'p1'], /a passage twice/],
  ])('refuses an unfair ranking', async (ranking, message) => {
    const greedy = { label: 'Greedy', stochastic: false, rank: (_, queries) => queries.map(() => ranking) };
    await expect(scoreSet(set, { greedy }, ['1'])).rejects.toThrow(message);
  });

  it('shows a method nothing of a question but its id and text', async () => {
    const rank = jest.fn((_, queries) => queries.map(() => []));
    await scoreSet(set, { spy: { label: 'Spy', stochastic: true, rank } }, ['1', '2']);
    expect(rank.mock.calls.map(([, [query], seed]) => [Object.keys(query), seed])).toEqual([
      [['id', 'text'], '1'],
      [['id', 'text'], '2'],
    ]);
  });
});

describe('loading a set', () => {
  it('folds each title into its text', () => {
    const { title, text } = records[0];
    expect(withTitles(set, 'folded').haystacks[0].records[0]).toEqual({
      _id: 'p0',
      text: `${title} ${text}`,
    });
  });

  it('names the line of a fault', async () => {
    const folder = writeBeir('faulty', {});
    write('faulty/qrels/test.tsv', 'query-id\tcorpus-id\tscore\nq1 0 p1 1\n');
    await expect(loadSet(folder, 'test')).rejects.toThrow(/test\.tsv, line 2/);
  });

  const item = (question_id) => ({
    question_id,
    question: 'What did I bake?',
    answer: 3,
    haystack_session_ids: ['s1', 's2'],
    haystack_dates: ['2023/05/20 (Sat) 02:21', '2023/05/21 (Sun) 14:00'],
    haystack_sessions: [
      [{ role: 'user', content: 'Hello.' }],
      [
        { role: 'user', content: 'I baked rye bread.', has_answer: true },
        { role: 'assistant', content: 'Well done.' },
      ],
    ],
    answer_session_ids: ['s2'],
  });

  it("reads LongMemEval's file as a haystack for each question", async () => {
    const { haystacks } = await loadSet(
      write('memory.json', JSON.stringify([item('a'), item('b_abs')])),
      'test',
    );
    expect(haystacks.map(({ questions }) => [...questions[0].gold.keys()])).toEqual([['s2'], []]);
    expect(haystacks[0].records[1]).toEqual({
      _id: 's2',
      text: 'user: I baked rye bread.\nassistant: Well done.',
      metadata: { date: '2023-05-21T14:00' },
    });
  });

  it('refuses a LongMemEval file that is cut short', async () => {
    const path = write('cut.json', JSON.stringify([item('a'), item('b')]).slice(0, -30));
    await expect(loadSet(path, 'test')).rejects.toThrow(/not a LongMemEval file/);
  });
});
