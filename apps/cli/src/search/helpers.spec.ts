import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateSet } from '../../../../eval/sets/generate-set';
import { trails } from '../../../../test/testing/served';
import { helpersWorthStarting } from './helpers-worth-starting';
import { Turns } from './turns';

const folder = mkdtempSync(join(tmpdir(), 'trails-threads-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('prints the same bytes on several threads as on one', async () => {
  const [{ records, questions }] = generateSet('threads', 600, 100).haystacks;
  const asked = Array.from({ length: 500 }, (_, at) => ({
    _id: `q${at}`,
    text: at % 50 === 7 ? 'zzyzx' : questions[at % questions.length].text,
  }));
  const write = (name, values) =>
    writeFileSync(join(folder, name), values.map((each) => JSON.stringify(each)).join('\n'));
  write('corpus.jsonl', records);
  write('asked.jsonl', asked);
  const args = [
    'corpus.jsonl',
    '--questions',
    'asked.jsonl',
    '--json',
    '--seed',
    'x',
    '--suppress',
    records[0]._id,
  ];
  const search = (threads) => trails(['search', ...args, '--threads', threads], {}, { cwd: folder });

  const [alone, shared] = [await search('1'), await search('2')];

  expect(alone.stderr).toContain('Searched 500 questions.');
  expect(shared.stderr).toContain('Searched 500 questions on 2 threads.');
  expect(alone.stdout.split('\n')).toHaveLength(501);
  expect(shared.stdout === alone.stdout).toBe(true);
}, 180_000);

it('hands out each question once, and none far ahead of the output', () => {
  const main = new Turns(1000);
  const helper = new Turns(1000, main.counters);
  main.advanceTo(5);
  const claims = Array.from({ length: 300 }, (_, at) => (at % 3 ? helper : main).claim());
  expect(claims.filter((each) => each !== undefined)).toEqual(Array.from({ length: 256 }, (_, at) => at + 5));
  main.advanceTo(6);
  expect([helper.claim(), helper.claim()]).toEqual([261, undefined]);
});

it.each([
  ['a long batch', {}, 3],
  ['two cores', { cores: 2 }, 1],
  ['one core', { cores: 1 }, 0],
  ['a short batch', { leftCount: 100 }, 0],
  ['a huge case', { tokenCount: 50_000_000 }, 0],
  ['little memory', { freeBytes: 300_000_000 }, 0],
])('starts the helpers that pay for %s', (_, change, count) => {
  const outlook = {
    elapsedMs: 300,
    doneCount: 50,
    leftCount: 5000,
    tokenCount: 500_000,
    cores: 8,
    freeBytes: 8e9,
  };
  expect(helpersWorthStarting({ ...outlook, ...change })).toBe(count);
});
