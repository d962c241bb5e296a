import { graphOf, idOf } from '../../../graph/src/testing/graph-of';
import { run } from '../testing/sample-case';

it('keeps the better match ahead when the commons lifts another fragment far above both', () => {
  const graph = graphOf(['a crate stood there', 'a crate of violins', 'rain fell']);
  const commons = { fragments: [[idOf(2), 50_000]], links: [] };
  const ranking = run(graph, { question: 'crate of violins' }, undefined, { commons }).ranking();
  expect(ranking.map(({ fragmentId }) => fragmentId)).toEqual([2, 1, 0].map(idOf));
});
