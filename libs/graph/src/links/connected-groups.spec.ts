import fc from 'fast-check';
import { withoutPause } from '../building/steps';
import { buildGraph } from '../graph-builder';
import { buildSegment } from '../segment/build-segment';
import { columnsIn } from '../sparse-rows';
import { graphOf } from '../testing/graph-of';
import { ConnectedGroups } from './connected-groups';

const numbered = (count, spell) => fc.nat(count).map(spell);
const letters = (number) => [...String(number)].map((digit) => 'bcdfghklmn'[digit] + 'o').join('');
// Hubs, names, rare words, identifiers and dates: each makes links that run one way only.
const phrase = fc.oneof(
  fc.constant('then Ines Harrow'),
  numbered(150, (number) => `then Van${letters(number)}`),
  numbered(150, (number) => `zu${letters(number)}`),
  numbered(30, (number) => `zx91${number}1`),
  numbered(11, (number) => `on ${1 + (number % 4)} ${['May', 'June', 'July'][number % 3]} 2014`),
);
const passage = fc.record(
  { text: fc.array(phrase, { maxLength: 3 }).map((phrases) => phrases.join(', ')), title: phrase },
  { requiredKeys: ['text'] },
);
const cases = fc
  .array(fc.tuple(fc.boolean(), fc.array(passage, { maxLength: 3 })), { maxLength: 200, size: 'max' })
  .map((documents) =>
    buildGraph(
      documents.map(([isProse, passages], at) =>
        buildSegment({
          id: `d${at}`,
          passages: passages.map((each, start) => ({
            ...each,
            locator: isProse ? { start } : { line: start },
          })),
        }),
      ),
    ),
  );
const graphs = fc.sample(cases, { seed: 1, numRuns: 12 });
const indexesOf = (graph) => Array.from({ length: graph.fragmentCount }, (_, index) => index);

function naiveStrays(graph) {
  let groups = indexesOf(graph);
  for (const from of indexesOf(graph)) {
    for (const { to } of graph.edges(from)) {
      const [low, high] = [Math.min(groups[from], groups[to]), Math.max(groups[from], groups[to])];
      if (low < high) groups = groups.map((group) => (group === high ? low : group));
    }
  }
  const sizes = groups.map((_, group) => groups.filter((each) => each === group).length);
  const main = sizes.indexOf(Math.max(...sizes));
  return indexesOf(graph).filter((index) => groups[index] !== main);
}

test('the strays are those that following every link finds', () => {
  for (const graph of graphs) expect(withoutPause(ConnectedGroups.strays(graph))).toEqual(naiveStrays(graph));
});

test('every link comes from a fragment that its far end expects', () => {
  for (const graph of graphs) {
    const expected = indexesOf(graph).map((to) =>
      [...graph.finder.mayLinkTo(to)].flatMap((holders) => columnsIn(holders)),
    );
    const unexpected = indexesOf(graph).flatMap((from) =>
      graph.edges(from).filter(({ to }) => !expected[to].includes(from)),
    );
    expect(unexpected).toEqual([]);
  }
});

test('a fragment that is only linked to is no stray', () => {
  const steps = Array.from({ length: 51 }, (_, at) => `It is zx91${at}1, zx91${at + 1}1`);
  const mentions = steps.map((_, at) => `It is zx91${at}1 with Ines Harrow`);
  const graph = graphOf([...steps, ...mentions, { title: 'Ines Harrow', text: 'pilot' }, 'cat']);
  expect(graph.edges(102)).toEqual([]);
  expect(withoutPause(ConnectedGroups.strays(graph))).toEqual([103]);
});
