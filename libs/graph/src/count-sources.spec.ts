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
    { source: 'Herald', documentCount: 2, fragmentCount: 2002 },
    { source: odd, documentCount: 1, fragmentCount: 500 },
  ]);
});
