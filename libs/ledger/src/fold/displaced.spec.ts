import { displacedBy } from './displaced';

const outcome = (cited, ranked): any => ({
  answer: { fragmentIds: [...cited] },
  corridors: [
    { steps: [...cited].map((fragmentId, at) => ({ fragmentId, link: at > 0 && { id: 'link' } })) },
  ],
  ranking: [...ranked].map((fragmentId) => ({ fragmentId })),
});
const cold = outcome('ab', 'abcdefghijkl');
const losses = (fragments, warm, links = []) =>
  displacedBy({ fragments: Object.entries(fragments), links }, cold, warm).map(Object.values);

it('finds nothing where fragments only change places', () => {
  expect(losses({ j: 900 }, outcome('ba', 'jihgfedcba'))).toEqual([]);
});

it('traces a loss to the rejection of the fragment, or of a step of its chain', () => {
  expect(losses({ a: -900, c: -900 }, outcome('d', 'bdefghijklac'))).toEqual([
    ['a', true, ['a'], []],
    ['b', true, ['a'], []],
    ['c', false, ['c'], []],
  ]);
  expect(losses({}, outcome('a', 'abcde'), [['link', -900]])).toEqual([['b', true, ['link'], []]]);
});

it('otherwise traces it to what was lifted further than it', () => {
  expect(losses({ a: 50, b: 50, z: 9000 }, outcome('za', 'zabcde'))).toEqual([['b', true, [], ['z']]]);
});
