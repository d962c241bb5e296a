import { graphOf, idOf } from '../../../graph/src/testing/graph-of';
import { run } from '../testing/sample-case';

it('keeps the better match ahead when the commons lifts another fragment far above both', () => {
  const graph = graphOf(['a crate stood there', 'a crate of violins', 'rain fell']);
  const commons = { fragments: [[idOf(2), 50_000]], links: [] };
  const ranking = run(graph, { question: 'crate of violins' }, undefined, { commons }).ranking();
  expect(ranking.map(({ fragmentId }) => fragmentId)).toEqual([2, 1, 0].map(idOf));
});

it("ranks what the run's author kept first and what they rejected last, whatever else is favoured", () => {
  const graph = graphOf(['a crate stood there', 'a crate of violins', 'rain fell', 'snow fell']);
  const fragments = [
    [idOf(1), -100],
    [idOf(2), 50_000],
    [idOf(3), 100],
  ];
  const commons = { fragments, links: [], own: [idOf(1), idOf(3)] };
  const ranking = run(graph, { question: 'crate of violins' }, undefined, { commons }).ranking();
  expect(ranking.map(({ fragmentId }) => fragmentId)).toEqual([3, 2, 0, 1].map(idOf));
  expect(ranking.toSorted((left, right) => right.score - left.score)).toEqual(ranking);
});
