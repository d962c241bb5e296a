import fc from 'fast-check';
import { extendLayout } from './extend-layout';
import { layOut } from './layout';
import { crossingBetween } from './scene';

const fragment = (id, text, topic?) => ({ id, documentId: id, documentName: id, text, topic, locator: {} });
const link = (from, to) => ({ id: `${from}-${to}`, from, to, strength: 0.9 });
const ring = (prefix) =>
  [0, 1, 2, 3].map((index) => link(`${prefix}${index}`, `${prefix}${(index + 1) % 4}`));
const graph = {
  fragments: [
    ...[0, 1, 2, 3].map((index) => fragment(`a${index}`, `On day ${index} we met Orla Quill in Skerrow.`)),
    ...[0, 1, 2, 3].map((index) => fragment(`b${index}`, `An invoice from Brandt Haulage in Skerrow.`)),
    fragment('c', 'Rain.', 'weather'),
    fragment('d', 'Alone.'),
  ],
  links: [...ring('a'), ...ring('b'), link('a0', 'b0'), link('a0', 'absent')],
};

it('labels a cluster by its filed topic, or else by the name that sets it apart', () => {
  const { places, clusters } = layOut(graph);
  const labels = ['a1', 'b1', 'c', 'd'].map((id) => clusters[places.get(id).cluster].label);
  expect(labels).toEqual(['Orla Quill', 'Brandt Haulage', 'Weather', '']);
});

it('calls a step between clusters a crossing, unless it stays within one document', () => {
  expect(crossingBetween(layOut(graph), 'a0', 'b0')).toEqual({ from: 'Orla Quill', to: 'Brandt Haulage' });
  expect(crossingBetween(layOut(graph), 'a0', 'a1')).toBeNull();
  const fragments = graph.fragments.map((each) => (each.id === 'b0' ? { ...each, documentId: 'a0' } : each));
  expect(crossingBetween(layOut({ ...graph, fragments }), 'a0', 'b0')).toBeNull();
});

it('gives the same picture in any order of fragments and links', () => {
  const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  fc.assert(
    fc.property(shuffled(graph.fragments), shuffled(graph.links), (fragments, links) => {
      expect(layOut({ fragments, links })).toEqual(layOut(graph));
    }),
    { seed: 1, numRuns: 10 },
  );
});

it('keeps fragments apart', () => {
  const points = [...layOut(graph).places.values()].map(({ at }) => at);
  const gaps = points.flatMap(([x, y], index) =>
    points.slice(index + 1).map((to) => Math.hypot(to[0] - x, to[1] - y)),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(30);
});

it('adds neighbours beside what they link to, and moves nothing', () => {
  const layout = layOut(graph);
  const { places } = extendLayout(layout, {
    fragments: [fragment('new', 'New.')],
    links: [link('new', 'c')],
  });
  const [[x, y], [anchorX, anchorY]] = ['new', 'c'].map((id) => places.get(id).at);
  expect(Math.hypot(x - anchorX, y - anchorY)).toBeLessThan(90);
  places.delete('new');
  expect(places).toEqual(layout.places);
});
