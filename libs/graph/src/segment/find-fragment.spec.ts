import { buildSegment } from './build-segment';
import { findFragment } from './find-fragment';
import { segmentFragments } from './segment';

const segmentOf = (locatorAt) =>
  buildSegment({
    id: 'doc',
    passages: Array.from({ length: 600 }, (_, at) => ({ text: 'A', locator: locatorAt(at) })),
  });

test.each([
  ['rising offsets', (at) => ({ line: at + 1, start: 7 * at })],
  ['offsets out of order', (at) => ({ start: (at * 7) % 600 })],
  ['repeated offsets', (at) => ({ start: at >> 1 })],
  ['no offsets', (at) => ({ row: at + 1 })],
])('every id is found among %s, and no other', (_, locatorAt) => {
  const segment = segmentOf(locatorAt);
  const ids = segmentFragments(segment).map(({ id }) => id);
  expect(ids.map((id) => findFragment(segment, id))).toEqual([...ids.keys()]);
  expect(findFragment({ ...segment }, 'doc-l9o14')).toBeUndefined();
});

test('one id is found without reading its whole document', () => {
  const segment = segmentOf((at) => ({ start: at }));
  const parse = jest.spyOn(JSON, 'parse');
  expect(findFragment(segment, 'doc-o417')).toBe(417);
  expect(parse.mock.calls.length).toBeLessThan(20);
});
