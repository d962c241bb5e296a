import { buildGraph, buildSegment, countSources, withoutPause } from '.';
import { documentOf } from './testing/graph-of';

test('sources are counted as corrected, whatever the texts and names hold', () => {
  const odd = 'Café "Nord" \\';
  const rows = Array.from({ length: 2500 }, (_, at) => ({ text: 'A row.', source: at % 5 ? 'Herald' : odd }));
  const segments = [
    documentOf([...rows, { text: 'It says ,"source":"Nobody"', title: ',"source":"Nobody"' }], 'table'),
    documentOf(['No source.', { text: 'A wrong one.', source: 'Gazette' }], 'memo'),
  ].map(buildSegment);
  const graph = buildGraph(segments, [{ kind: 'describe-document', documentId: 'memo', source: 'Herald' }]);
  expect(withoutPause(countSources(graph))).toEqual([
    {
      source: 'Herald',
      documentCount: 2,
      fragmentCount: 2002,
      ratings: [{ reliability: null, documentCount: 2 }],
    },
    { source: odd, documentCount: 1, fragmentCount: 500, ratings: [{ reliability: null, documentCount: 1 }] },
  ]);
});

test("a document's rating overrides its source's, which overrides what the file says", () => {
  const segments = [
    documentOf([{ text: 'One.', source: 'Herald' }], 'rated'),
    documentOf([{ text: 'Two.', source: 'Herald', reliability: 0.1 }], 'plain'),
    documentOf([{ text: 'Three.', source: 'Gazette', reliability: 0.5 }], 'own'),
  ].map(buildSegment);
  const graph = buildGraph(segments, [
    { kind: 'rate-source', source: 'Herald', reliability: 1 },
    { kind: 'describe-document', documentId: 'rated', reliability: 0.25 },
  ]);
  const ratings = withoutPause(countSources(graph)).map((each) =>
    each.ratings.map(({ reliability }) => reliability),
  );
  expect(ratings).toEqual([[1, 0.25], [0.5]]);
});
