import fc from 'fast-check';
import { buildGraph, buildSegment, facetsOf, sortHits, TextSearch, withoutPause } from '..';
import { narrowQuery } from '../query';
import { documentOf, graphOf } from '../testing/graph-of';
import { editDistance } from './edit-distance';

function find(graph, q, names = new Map()) {
  const search = new TextSearch(q);
  return withoutPause(search.run(graph, search.namedDocuments(names)));
}
const sorted = (hits) => hits.toSorted((left, right) => left - right);

const prose = graphOf([
  'Orla Quill met Juliana Quill at the pier.',
  'Orla Quill drove the second van.',
  'Petra Bodnar sold two vans.',
  'In May it will rain.',
  'Will May signed for the crates.',
  'May brought the organ. Quill left.',
  'The organization paid $500. Call (555) 123-4567.',
  {
    text: 'Name: Bodnar; Post: guard',
    fields: [
      ['Name', 'Bodnar'],
      ['Post', 'guard'],
    ],
  },
]);

it.each([
  ['Quill OR Bodnar', [0, 1, 2, 5, 7]],
  ['Quill -Juliana', [1, 5]],
  ['NOT (Quill OR Bodnar OR May)', [6]],
  ['(Orla OR Petra) van', [1, 2]],
  ['"the second van"', [1]],
  ['"second vans"', []],
  ['"organ Quill"', []],
  ['"Post: guard"', [7]],
  ['"$500"', [6]],
  ['"€500"', []],
  ['"van Quill"~3', [1]],
  ['"van Quill"~2', []],
  ['"Quill Quill"~5', [0]],
  ['organi*', [6]],
  ['wil*', [3, 4]],
  ['Qiull~', [0, 1, 5]],
  ['Bodmer~', [2, 7]],
  ['Bodmer~1', []],
  ["Bodnar's", [2, 7]],
  ['555 123 4567', [6]],
])('finds %s', (q, hits) => expect(sorted(find(prose, q))).toEqual(hits));

it('drops no common word, and puts words that stand together first', () => {
  expect(find(prose, 'Will May')).toEqual([4, 3]);
});

it('picks out the words that were wanted, as the text spells them', () => {
  const search = new TextSearch('will Qiull~ cra* "signed for" -May');
  expect(search.matchesIn('Will May signed  for Quill’s crates')).toEqual([
    'signed  for',
    'Will',
    'Quill',
    'crates',
  ]);
});

it('agrees with plain logic on any nesting of operators', () => {
  const vocabulary = ['pier', 'van', 'crate', 'the'];
  const texts = Array.from({ length: 16 }, (_, bits) => [
    'x',
    ...vocabulary.filter((_, at) => bits & (1 << at)),
  ]);
  const graph = graphOf(texts.map((each) => each.join(' ')));
  const { query } = fc.letrec<any>((tie) => ({
    query: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(...vocabulary).map((q) => ({ q, test: (text) => text.includes(q) })),
      tie('query').map(({ q, test }) => ({ q: `-(${q})`, test: (text) => !test(text) })),
      fc.tuple(tie('query'), fc.constantFrom('', 'AND', 'OR'), tie('query')).map(([one, word, other]) => ({
        q: `(${one.q} ${word} ${other.q})`,
        test: (text) =>
          word === 'OR' ? one.test(text) || other.test(text) : one.test(text) && other.test(text),
      })),
    ),
  }));
  fc.assert(
    fc.property(query, ({ q, test }: any) => {
      expect(sorted(find(graph, q))).toEqual(texts.flatMap((text, at) => (test(text) ? at : [])));
    }),
    { seed: 1 },
  );
});

it('counts edits as the full table does', () => {
  const naive = (left, right) => {
    if (!left || !right) return left.length + right.length;
    const without = (one, other) => naive(left.slice(one), right.slice(other));
    const swapped = left[1] === right[0] && left[0] === right[1] ? 1 + without(2, 2) : Infinity;
    return Math.min(
      1 + without(1, 0),
      1 + without(0, 1),
      Number(left[0] !== right[0]) + without(1, 1),
      swapped,
    );
  };
  const word = fc.string({ unit: fc.constantFrom(...'abc'), maxLength: 5 });
  fc.assert(
    fc.property(word, word, fc.nat(2), (left, right, most) => {
      return editDistance(left, right, most) === Math.min(most + 1, naive(left, right));
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('details', () => {
  const documents = {
    a: [
      {
        text: 'van',
        source: 'Quill, Orla',
        recipients: ['Ann Roe', 'Bo Lund'],
        date: '2024-03-02T17:00+01:00',
      },
    ],
    b: [{ text: 'van', source: 'Ann Roe', recipients: ['Orla Quill'], date: '2024-03-02T11:30-05:00' }],
    c: [
      { text: 'van', source: 'The "Orb"', date: '2024' },
      { text: 'van', source: 'The "Orb" Weekly' },
    ],
    d: [
      {
        text: 'From: anna@x.org; To: bo@x.org, cy@x.org; Subject: van',
        source: 'anna@x.org',
        date: '2023-12-31',
      },
    ],
  };
  const graph = buildGraph(
    Object.entries(documents).map(([id, drafts]) => buildSegment(documentOf(drafts, id))),
  );
  const names = new Map(
    Object.entries({ a: ['in/1.eml'], b: ['in/11.eml'], c: ['News.PDF', 'n.pdf'], d: ['log.csv'] }),
  );

  it.each([
    ['from:"Orla Quill"', [0]],
    ['from:ann', [1]],
    ['from:ann*', [1, 4]],
    ['to:bo', [0, 4]],
    ['to:"Ann Lund"', []],
    ['-source:orb', [0, 1, 4]],
    ['file:news', [2, 3]],
    ['file:in/*.eml', [0, 1]],
    ['type:pdf OR type:spreadsheet', [2, 3, 4]],
    ['type:email', [0, 1, 4]],
    ['before:2024-03-02', [4]],
    ['after:2023', [0, 1, 2]],
    ['after:2024-03-02', []],
    ['date:2024-03', [0, 1]],
  ])('filters by %s', (q, hits) => expect(find(graph, q, names)).toEqual(hits));

  it('gives each facet value a filter that keeps just the hits it counted', () => {
    const facets = withoutPause(facetsOf(graph, find(graph, 'van'), names));
    expect(facets.map(({ field, valueCount }) => `${field} ${valueCount}`).join()).toBe(
      'source 5,date 2,to 5,type 3,file 5',
    );
    for (const { filter, count } of facets.flatMap(({ values }) => values))
      expect([filter, find(graph, narrowQuery('van', filter), names).length]).toEqual([filter, count]);
  });

  it('sorts by the moment, with the undated last', () => {
    expect(withoutPause(sortHits(graph, find(graph, 'van'), 'oldest'))).toEqual([4, 2, 0, 1, 3]);
    expect(withoutPause(sortHits(graph, find(graph, 'van'), 'newest'))).toEqual([1, 0, 2, 4, 3]);
  });
});
