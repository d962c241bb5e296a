import fc from 'fast-check';
import { markContribution } from '../contribution';
import { FOLD_PARAMETERS, foldCommons, SLICE_LIMIT, sliceOf } from '.';
import { TopicIndex } from './topic-index';

const TODAY = { day: 1000 };
const topic = (words: string) =>
  words
    .split(' ')
    .sort()
    .map((word) => [word, 1000]);
const CRATE = topic('who took crate violins warehouse');
let sequence = 0;

function run(contributorId, ids, fields = {}): any {
  const deposits = ids.map((id) => ({ target: 'fragment', id, amount: 10_000, tick: 1 }));
  return {
    kind: 'run',
    id: `run${++sequence}`,
    contributorId,
    day: 1000,
    topic: CRATE,
    deposits,
    sequence,
    ...fields,
  };
}

function mark(contributorId, targetId, label, fields = {}): any {
  const usual = { id: `mark${++sequence}`, day: 1000, hypothesisId: 'h', topic: CRATE, target: 'fragment' };
  return { ...markContribution({ ...usual, contributorId, targetId, label, ...fields }), sequence };
}

const biases = (history, on = CRATE, moment: any = TODAY) =>
  Object.fromEntries(
    foldCommons(history)
      .read(on, moment)
      .biases.map(({ id, amount }) => [id, amount]),
  );
const biasOn = (...parts: Parameters<typeof biases>) => biases(...parts)['d-1'] ?? 0;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('what a run reads', () => {
  it('is drawn to what was kept, supports or contradicts, and repelled by what was rejected', () => {
    const labels = ['keep', 'supports', 'contradicts', 'reject'];
    const signs = labels.map((label) => Math.sign(biasOn([mark('ada', 'd-1', label)])));
    expect(signs).toEqual([1, 1, 1, -1]);
    expect(biasOn([mark('ada', 'd-1', 'keep')])).toBeGreaterThan(biasOn([run('ada', ['d-1'])]));
  });

  it('counts less as topics grow apart, and not at all where they are unrelated', () => {
    const history = [mark('ada', 'd-1', 'keep'), run('bo', ['d-1'])];
    const [same, near, far] = [
      CRATE,
      topic('who took crate violins pier'),
      topic('crate berth pier cash'),
    ].map((on) => biasOn(history, on));
    expect(same).toBeGreaterThan(near);
    expect(near).toBeGreaterThan(far);
    expect(far).toBeGreaterThan(0);
    const barelyTouching = topic('who a b c d e f g h i j k');
    expect(foldCommons(history).read(barelyTouching, TODAY)).toEqual({ biases: [], influences: [] });
    expect(sliceOf([])).toBeUndefined();
  });

  it('fades by days, and never by how much others have added since', () => {
    const kept = mark('ada', 'd-1', 'keep');
    const amounts = [0, 1, 180, 720].map((age) => biasOn([kept], CRATE, { day: 1000 + age }));
    expect(new Set(amounts).size).toBe(4);
    expect(amounts).toEqual(amounts.toSorted((left, right) => right - left));
    const flood = many(300, (n) =>
      mark('bo', `other-${n}`, 'keep', { hypothesisId: `h${n}`, day: 1000 - n }),
    );
    expect(biasOn([kept, ...flood])).toBe(amounts[0]);
    expect(biasOn([kept], CRATE, { day: 999 })).toBe(amounts[0]);
  });

  it("takes only a person's latest run on a topic, and their latest mark on a target", () => {
    const reweighted = CRATE.map(([term], at) => [term, 1000 + at]);
    const runs = [run('ada', ['d-1']), run('bo', ['d-2']), run('ada', ['d-3'], { topic: reweighted })];
    expect(Object.keys(biases(runs)).sort()).toEqual(['d-2', 'd-3']);
    expect(biasOn([mark('ada', 'd-1', 'keep'), mark('ada', 'd-1', 'reject')])).toBeLessThan(0);
    const undone = foldCommons([mark('ada', 'd-1', 'keep'), mark('ada', 'd-1', null)]);
    expect(undone.digest(TODAY)).toBe(foldCommons([]).digest(TODAY));
  });

  it('caps one person at one full deposit, however often they reword', () => {
    const reworded = (n) => ({ topic: [...CRATE, [`z${n}`, 1]], hypothesisId: `h${n}` });
    const spam = many(1000, (n) => [
      run('eve', ['d-1'], reworded(n)),
      mark('eve', 'd-1', 'keep', reworded(n)),
    ]).flat();
    expect(biasOn(spam)).toBe(biasOn([run('eve', ['d-1']), mark('eve', 'd-1', 'keep')]));
    expect(biasOn([...spam, mark('ada', 'd-1', 'reject')])).toBeLessThan(0);
  });

  it('still moves with the twentieth person who agrees', () => {
    const amounts = many(20, (n) => biasOn(many(n + 1, (person) => mark(`p${person}`, 'd-1', 'keep'))));
    expect(amounts.every((amount, at) => at === 0 || amount > amounts[at - 1])).toBe(true);
  });

  it('skips all that rests on a withdrawn document, and reads the next best in its place', () => {
    const { topicsRead } = FOLD_PARAMETERS.run;
    const through = many(topicsRead, (n) =>
      run('ada', ['gone-1', 'd-2'], { topic: [...CRATE, [`z${n}`, 1]] }),
    );
    const clear = run('ada', ['d-1'], { topic: [...CRATE, ['zz', 900]] });
    const link = mark('ada', 'd-1~gone-1~shared-name', 'keep', { target: 'link' });
    const moment = { ...TODAY, skippedDocuments: new Set(['gone']) };
    expect(biasOn([...through, clear, link])).toBe(0);
    expect(biases([...through, clear, link], CRATE, moment)).toEqual(biases([clear]));
    expect(foldCommons([...through, clear, link]).digest(moment)).toBe(foldCommons([clear]).digest(TODAY));
  });

  it('is bounded', () => {
    const history = many(SLICE_LIMIT + 50, (n) => mark('ada', `d-${n}`, 'reject'));
    expect(Object.keys(biases(history))).toHaveLength(SLICE_LIMIT);
  });
});

it('adds up what each person holds, faded', () => {
  const history = [
    run('ada', ['d-1', 'd-2'], { day: 970 }),
    mark('ada', 'd-1', 'reject'),
    mark('bo', 'd-1', 'keep'),
  ];
  expect(foldCommons(history).holdings(TODAY)).toEqual([
    { contributorId: 'ada', runs: 1, marks: 1, amount: 20_000 },
    { contributorId: 'bo', runs: 0, marks: 1, amount: 10_000 },
  ]);
});

describe('on random histories', () => {
  const settings = { seed: 4, numRuns: 150 };
  const anyTopic = fc
    .uniqueArray(fc.tuple(fc.constantFrom(...'abcde'), fc.constantFrom(1000, 3000)), {
      minLength: 1,
      selector: ([term]) => term,
    })
    .map((terms) => terms.sort());
  const anyTarget = fc.constantFrom('d-1', 'd-2', 'e-1');
  const anyHistory = fc
    .array(
      fc.record({
        who: fc.constantFrom('ada', 'bo'),
        fields: fc.record({
          topic: anyTopic,
          day: fc.constantFrom(900, 1000),
          hypothesisId: fc.constantFrom('h', 'i'),
        }),
        ids: fc.uniqueArray(anyTarget, { minLength: 1 }),
        label: fc.constantFrom('keep', 'reject', null, 'run', 'run', 'run'),
      }),
      { maxLength: 40, size: 'max' },
    )
    .map((steps) =>
      steps.map(({ who, fields, ids, label }) =>
        label === 'run' ? run(who, ids, fields) : mark(who, ids[0], label, fields),
      ),
    );

  it('gives the same commons in whatever order the verdicts arrive', () => {
    const withShuffle = anyHistory.chain((history) =>
      fc.tuple(fc.constant(history), fc.shuffledSubarray(history, { minLength: history.length })),
    );
    fc.assert(
      fc.property(withShuffle, anyTopic, ([history, shuffled], on) => {
        expect(foldCommons(shuffled).digest(TODAY)).toBe(foldCommons(history).digest(TODAY));
        expect(foldCommons(shuffled).read(on, TODAY).biases).toEqual(
          foldCommons(history).read(on, TODAY).biases,
        );
      }),
      settings,
    );
  });

  it('names every contribution behind a slice: they alone give the same biases', () => {
    fc.assert(
      fc.property(anyHistory, anyTopic, (history, on) => {
        const { biases: whole, influences } = foldCommons(history).read(on, TODAY);
        const named = foldCommons(influences.map(({ contribution }) => contribution));
        expect(named.read(on, TODAY).biases).toEqual(expect.arrayContaining(whole));
      }),
      settings,
    );
  });

  it('finds through its index the topics that a plain comparison finds', () => {
    const share = (terms, term) =>
      Math.trunc(
        (10_000 * (new Map(terms).get(term) ?? 0)) / terms.reduce((sum, [, weight]) => sum + weight, 0),
      );
    const overlap = (one, other) =>
      one.reduce((sum, [term]) => sum + Math.min(share(one, term), share(other, term)), 0);
    fc.assert(
      fc.property(fc.array(anyTopic), anyTopic, (topics, on) => {
        const index = new TopicIndex();
        topics.forEach((each, at) => {
          index.add(each, at);
          index.visitAlike(each, 1, () => {});
        });
        const found = new Map();
        index.visitAlike(on, 3000, (at, likeness) => found.set(at, likeness));
        const plain = topics
          .map((each, at) => [at, overlap(each, on)])
          .filter(([, likeness]) => likeness >= 3000);
        expect(found).toEqual(new Map(plain));
      }),
      settings,
    );
  });
});
