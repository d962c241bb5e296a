import { inTurns, MOST_WORK_PER_PERSON } from './turns';

/** Each step outlasts a slice, so the log shows who had which turn. */
function* steps(log, name, count) {
  for (let step = 0; step < count; step++) {
    for (const end = performance.now() + 2.5; performance.now() < end;);
    log.push(name);
    yield;
  }
  return name;
}

it('gives each person as many turns, however much one of them asks for', async () => {
  const log = [];
  const greedy = Array.from({ length: 5 }, () => inTurns('greedy', steps(log, 'g', 3)));
  expect(await inTurns('modest', steps(log, 'm', 3))).toBe('m');
  await Promise.all(greedy);
  expect(log.join('')).toBe('gmgmgm'.padEnd(18, 'g'));
});

it('lets the event loop go round between any two slices', async () => {
  const log = [];
  let timer;
  const beat = () => (timer = setImmediate(() => log.push('.') && beat()));
  beat();
  await Promise.all(['a', 'b', 'c'].map((name) => inTurns(name, steps(log, name, 2))));
  clearImmediate(timer);
  expect(log.join('')).not.toMatch(/\w\w/);
});

it('refuses one person past the limit, and takes more once work has ended or failed', async () => {
  function* failing() {
    yield;
    throw new Error('Broken');
  }
  const taken = Array.from({ length: MOST_WORK_PER_PERSON }, () => inTurns('a', failing()).catch(String));
  await expect(inTurns('a', steps([], 'a', 0))).rejects.toMatchObject({ status: 429 });
  expect(await inTurns('b', steps([], 'b', 0))).toBe('b');
  expect(new Set(await Promise.all(taken))).toEqual(new Set(['Error: Broken']));
  expect(await inTurns('a', steps([], 'a', 0))).toBe('a');
});
