import { inTurns, MOST_WORK_PER_PERSON } from './turns';

const person = (userId, workspaceId = 'home') => ({ workspaceId, userId });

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
  const greedy = Array.from({ length: 5 }, () => inTurns(person('greedy'), steps(log, 'g', 3)));
  expect(await inTurns(person('modest'), steps(log, 'm', 3))).toBe('m');
  await Promise.all(greedy);
  expect(log.join('')).toBe('gmgmgm'.padEnd(18, 'g'));
});

it('lets the event loop go round between any two slices', async () => {
  const log = [];
  let timer;
  const beat = () => (timer = setImmediate(() => log.push('.') && beat()));
  beat();
  await Promise.all(['a', 'b', 'c'].map((name) => inTurns(person(name), steps(log, name, 2))));
  clearImmediate(timer);
  expect(log.join('')).not.toMatch(/\w\w/);
});

it('refuses one person past the limit, and takes more once work has ended or failed', async () => {
  function* failing() {
    yield;
    throw new Error('Broken');
  }
  const taken = Array.from({ length: MOST_WORK_PER_PERSON }, () =>
    inTurns(person('a'), failing()).catch(String),
  );
  await expect(inTurns(person('a'), steps([], 'a', 0))).rejects.toMatchObject({ status: 429 });
  expect(await inTurns(person('b'), steps([], 'b', 0))).toBe('b');
  expect(new Set(await Promise.all(taken))).toEqual(new Set(['Error: Broken']));
  expect(await inTurns(person('a'), steps([], 'a', 0))).toBe('a');
});

it('gives each workspace as many turns, however many of its people ask', async () => {
  const log = [];
  const crowd = ['a', 'b', 'c'].map((name) => inTurns(person(name, 'crowded'), steps(log, 'c', 3)));
  await Promise.all([...crowd, inTurns(person('d', 'quiet'), steps(log, 'q', 3))]);
  expect(log.join('')).toBe('cqcqcq'.padEnd(12, 'c'));
});

it('stops work at its time limit, and says so', async () => {
  await expect(inTurns(person('a'), steps([], 'a', Infinity), 10)).rejects.toThrow('more than the 0.01 s');
});
