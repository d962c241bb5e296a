import { LEADING_BIAS } from '@trails/swarm';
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

const biases = (history, on = CRATE, moment: any = TODAY, readerId?) =>
  Object.fromEntries(
    foldCommons(history)
      .read(on, moment, { readerId })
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
    expect(biasOn([...spam, mark('ada', 'd-1', 'reject'), mark('bo', 'd-1', 'reject')])).toBeLessThan(0);
  });

  it('gets from any number of runs too little to lead a walk, or to undo a rejection', () => {
    const runs = many(200, (n) => run(`p${n}`, ['d-1']));
    expect(biasOn(runs)).toBeGreaterThan(0);
    expect(biasOn(runs)).toBeLessThan(LEADING_BIAS / 10);
    expect(biasOn([...runs, mark('ada', 'd-1', 'reject', { day: 300 })])).toBeLessThan(0);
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

describe("one's own marks", () => {
  const RELATED = topic('who took crate berth pier');
  const crowd = (label, fields?) => many(20, (n) => mark(`p${n}`, 'd-1', label, fields));
  const forAda = (history) => biasOn(history, CRATE, TODAY, 'ada');

  it.each([
    ['keep', 'reject'],
    ['reject', 'keep'],
  ])('a %s stands as if nobody had said %s, and outweighs any crowd', (own, theirs) => {
    const mine = mark('ada', 'd-1', own);
    expect(forAda([mine, ...crowd(theirs)])).toBe(forAda([mine]));
    expect(Math.abs(forAda([mine]))).toBeGreaterThan(Math.abs(forAda(crowd(own))));
    const { biases: read, influences } = foldCommons([mine, ...crowd(theirs)]).read(CRATE, TODAY, {
      readerId: 'ada',
    });
    expect(sliceOf(read).own).toEqual(['d-1']);
    expect(influences.map(({ contribution }) => contribution.id)).toEqual([mine.id]);
  });

  it("decide nobody else's runs, where a rejection does not outweigh a keep", () => {
    const dispute = [mark('ada', 'd-1', 'keep'), mark('bo', 'd-1', 'reject')];
    const [ada, bo, cy] = ['ada', 'bo', 'cy'].map((id) => biasOn(dispute, CRATE, TODAY, id));
    expect(bo).toBeLessThan(0);
    expect(cy).toBeGreaterThanOrEqual(0);
    expect(cy).toBeLessThan(ada / 10);
  });

  it('from a merely related question yield only to marks from a nearer one', () => {
    const far = { topic: RELATED, hypothesisId: 'far' };
    const mine = mark('ada', 'd-1', 'keep', far);
    expect(forAda([mine, ...crowd('reject', far)])).toBe(forAda([mine]));
    expect(forAda([mine, mark('bo', 'd-1', 'reject')])).toBeLessThan(0);
    expect(forAda([mine, mark('ada', 'd-1', 'reject')])).toBe(forAda([mark('ada', 'd-1', 'reject')]));
  });

  it('are all read, on however many days they were made', () => {
    const daily = many(FOLD_PARAMETERS.mark.topicsRead + 5, (n) =>
      mark('ada', `d-${n}`, 'keep', { day: 1000 - n }),
    );
    expect(Object.keys(biases(daily, CRATE, TODAY, 'ada'))).toHaveLength(daily.length);
  });
});

describe('the places in a manifest', () => {
  const flood = (who) => many(600, (n) => mark(who, `junk-${n}`, 'reject'));
  const old = { day: 800 };

  it("are shared, so that one person's flood takes only what the others leave", () => {
    const others = [...many(30, (n) => mark('ada', `d-${n}`, 'keep', old)), run('bo', ['e-1'])];
    const read = biases([...flood('eve'), ...others]);
    expect(read).toMatchObject(biases(others));
    expect(Object.keys(read)).toHaveLength(SLICE_LIMIT);
  });

  it('go half and half to two who could each fill them', () => {
    const kept = many(600, (n) => mark('ada', `d-${n}`, 'keep', old));
    const amounts = Object.values(biases([...flood('eve'), ...kept]));
    expect(amounts.filter((amount) => amount > 0)).toHaveLength(SLICE_LIMIT / 2);
  });

  it("hold a person's keep beside their own flood of rejections", () => {
    const history = [...flood('ada'), mark('ada', 'd-1', 'keep', old)];
    for (const readerId of ['ada', 'bo']) expect(biasOn(history, CRATE, TODAY, readerId)).toBeGreaterThan(0);
  });
});

it('finds who stands alone against the others, on this question or a rewording', () => {
  const marks = (who, label, count, fields?) => many(count, (n) => mark(who, `d-${n}`, label, fields));
  const dissenters = (...parts) => foldCommons(parts.flat()).dissenters(CRATE, TODAY);
  const [ada, bo] = [marks('ada', 'keep', 8), marks('bo', 'supports', 8)];
  const under = (words) => marks('eve', 'reject', 3, { hypothesisId: 'other', topic: topic(words) });
  expect(dissenters(ada, bo, under('who took crate violins depot'))).toEqual(['eve']);
  expect(dissenters(ada, bo, under('who took cash berth pier'))).toEqual([]);
  expect(dissenters(ada, marks('eve', 'reject', 3))).toEqual(['ada', 'eve']);
  expect(dissenters(ada, bo, marks('eve', 'reject', 2))).toEqual([]);
  expect(dissenters(ada, bo, marks('eve', 'keep', 8), marks('eve', 'reject', 3))).toEqual([]);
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
        for (const reading of [{}, { readerId: 'ada' }, { limit: 2 }]) {
          expect(foldCommons(shuffled).read(on, TODAY, reading).biases).toEqual(
            foldCommons(history).read(on, TODAY, reading).biases,
          );
        }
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
