import {
  buildGraph,
  buildSegment,
  CheckpointReader,
  decodeSegment,
  encodeSegment,
  GraphBuilder,
  prepareEdit,
} from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';
import fc from 'fast-check';
import { generateSet } from '../eval/sets/generate-set';
import { observe } from '../libs/graph/src/testing/observe';

// Few words in many guises, so that one document keeps changing how the others read.
const NAMES = [
  'Ines Harrow',
  'Tomas Harrow',
  'Harrow',
  'Ines',
  'Brindle Quay Board',
  'BQB',
  'Quay',
  'The Who',
];
const PHRASES = [
  ...NAMES,
  ...['Brindle Quay Board (BQB)', 'Board Quay Brindle (BQB)', 'Ines Quay', 'Board of Harrow', 'HARROW'],
  ...['ines.harrow@example.org', 'ines harrow', 'harrow', 'board', 'brindle', 'quay', 'ines', 'the who'],
  ...['paid', 'the', 'is', 'by', 'zx9041', '14', '倉庫', '.', '.', ',', '\n'],
];
const QUESTIONS = ['Who paid Ines Harrow?', 'BQB crate zx9041', 'harrow board'];
const DOCUMENTS = 6;

const text = fc.array(fc.constantFrom(...PHRASES), { maxLength: 7 }).map((phrases) => phrases.join(' '));
const details = fc.record(
  { text, title: fc.constantFrom(...NAMES), source: fc.constantFrom(...NAMES) },
  { requiredKeys: ['text'] },
);
const SHAPES = [
  (passage, at) => ({ text: passage.text, locator: { start: at } }),
  (passage, at) => ({ ...passage, locator: { start: at } }),
  (passage, at) => ({ ...passage, key: String(at), locator: { start: at } }),
  ({ text, title }, at) => ({
    text,
    fields: [
      ['Name', title ?? ''],
      ['Note', text],
    ],
    locator: { start: at },
  }),
];
const documents = fc
  .array(fc.tuple(fc.constantFrom(SHAPES[0], ...SHAPES), fc.array(details, { maxLength: 4 })), {
    minLength: DOCUMENTS,
    maxLength: DOCUMENTS,
  })
  .map((drafts) =>
    drafts.map(([shape, passages], at) => buildSegment({ id: `d${at}`, passages: passages.map(shape) })),
  );
const name = fc.constantFrom(...NAMES);
const fragmentId = fc.tuple(fc.nat(DOCUMENTS - 1), fc.nat(2)).map(([document, at]) => `d${document}-o${at}`);
const edit = fc.oneof(
  fc.record({ kind: fc.constant('rate-source'), source: name, reliability: fc.constant(0.2) }),
  fc.record({ kind: fc.constant('merge-names'), names: fc.array(name, { minLength: 2, maxLength: 3 }) }),
  fc.record({ kind: fc.constant('split-name'), name, fragmentIds: fc.array(fragmentId, { maxLength: 4 }) }),
);
/** Each step adds or withdraws some documents, and makes or undoes some edits. */
const history = fc.array(
  fc.tuple(fc.array(fc.nat(DOCUMENTS - 1), { maxLength: 2 }), fc.array(fc.nat(8), { maxLength: 1 })),
  { minLength: 8, maxLength: 8 },
);

function runsOn(graph, questions) {
  return questions.map((question) => {
    const walk = new Walk(graph, createManifest(graph, { question, seed: '1' })).finish();
    return [Buffer.from(walk.receipts()).toString('hex'), walk.result()];
  });
}

function expectSame(graph, segments, edits, questions) {
  const fresh = buildGraph(segments.toReversed(), edits);
  expect(graph.hash).toBe(fresh.hash);
  expect(observe(graph)).toEqual(observe(fresh));
  expect(JSON.stringify(runsOn(graph, questions))).toBe(JSON.stringify(runsOn(fresh, questions)));
}

function restored(builder, segments, edits) {
  const [reader, successor] = [new CheckpointReader(), new GraphBuilder()];
  for (const bytes of builder.checkpoint()) reader.push(bytes);
  successor.restore(reader, segments, edits);
  return successor;
}

test('each version made from the last, or from its checkpoint, is the graph built from nothing, and stays so as later ones are made', () => {
  const toggle = (set, item) => item && (set.delete(item) || set.add(item));
  const property = fc.property(
    documents,
    fc.array(edit.map(prepareEdit), { maxLength: 3 }),
    history,
    (all, allEdits, steps) => {
      const [segments, edits] = [new Set(all.slice(3)), new Set()];
      let builder = new GraphBuilder();
      const versions = steps.map(([toggled, edited], step) => {
        if (step === 3) builder = restored(builder, [...segments], [...edits]);
        for (const at of toggled) toggle(segments, all[at]);
        for (const at of edited) toggle(edits, allEdits[at]);
        return [builder.build([...segments], [...edits]), [...segments], [...edits]];
      });
      versions.forEach((version, at) => expectSame(...version, [QUESTIONS[at % QUESTIONS.length]]));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe('a change that bears on other fragments of an older document', () => {
  const prose = (id, texts) =>
    buildSegment({ id, passages: texts.map((text, start) => ({ text, locator: { start } })) });
  const split = prepareEdit({ kind: 'split-name', name: 'Ines Harrow', fragmentIds: ['a-o0'] });

  test.each([
    ['a full name becomes common enough for its short form', 8, 'We met Ines Harrow.', []],
    ['a given name turns out to be a common word', 1, 'It is the ines of the ines.', []],
    ['a split is undone', 1, 'It rained.', [split]],
  ])('%s', (_, shortUses, later, edits) => {
    const first = prose('a', ['We met Ines Harrow.', ...Array(shortUses).fill('We saw Harrow.')]);
    const [builder, segments] = [new GraphBuilder(), [first, prose('b', [later])]];
    builder.build([first], edits);
    expectSame(builder.build(segments), segments, [], []);
  });
});

test('a segment that another release stemmed otherwise leaves no mark of when it arrived', () => {
  const [first, second] = ['a', 'b'].map((id) =>
    buildSegment({ id, passages: [{ text: 'Two payments.', locator: {} }] }),
  );
  const bytes = Buffer.from(encodeSegment(second));
  bytes.write('paymant', bytes.indexOf('payment\x01'));
  const older = decodeSegment(bytes);
  for (const segments of [[first, older], [first]]) {
    const builder = new GraphBuilder();
    builder.build([older]);
    expectSame(builder.build(segments), segments, [], ['payments']);
    expectSame(restored(builder, segments, []).build([older]), [older], [], ['payments']);
  }
});

describe('a larger case', () => {
  const [{ records, questions }] = generateSet('living', 3000, 2).haystacks;
  const asked = questions.map(({ text }) => text);
  const segmentOf = (start, end) =>
    buildSegment({
      id: `d${(start * 7) % 1000}x${start}`,
      passages: records.slice(start, end).map(({ title, text }, row) => ({ title, text, locator: { row } })),
    });
  const all = Array.from({ length: 30 }, (_, at) => segmentOf(at * 100, at * 100 + 100));

  it('stays the same through changes large enough to sort its postings again and to start afresh', () => {
    const builder = new GraphBuilder();
    const sets = [all.slice(0, 20), all.slice(0, 21), all, all.slice(1), all.slice(25), all.slice(24)];
    const graphs = sets.map((segments) => builder.build(segments));
    for (const at of [1, 3, 4, 5]) expectSame(graphs[at], sets[at], [], asked);
  });

  it('shares its tokens and rows with the version before', () => {
    const builder = new GraphBuilder();
    const [before, after] = [builder.build(all.slice(1)), builder.build(all)];
    expect(after.corpus.tokens.buffer).toBe(before.corpus.tokens.buffer);
    expect(after.terms.byFragment.cells.buffer).toBe(before.terms.byFragment.cells.buffer);
  });
});

test('an acronym that folds to a stop word keeps its term, and forces no build from nothing', () => {
  const segments = ['a', 'b'].map((id) =>
    buildSegment({ id, passages: [{ text: `The WHO wrote to us and the US about ${id}.`, locator: {} }] }),
  );
  const builder = new GraphBuilder();
  const [before, after] = [builder.build(segments.slice(0, 1)), builder.build(segments)];
  expect(after.corpus.vocabulary === before.corpus.vocabulary).toBe(true);
  expect(after.probe({ kind: 'term', key: 'who' })).toBeDefined();
});
