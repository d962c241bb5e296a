import { buildGraph, buildSegment, instantOf, onClockAt } from '.';
import { documentOf } from './testing/graph-of';

test('times in any zones sort by the moment that they stand for', () => {
  let seed = 3;
  const next = (size) => (seed = (seed * 48271) % 2147483647) % size;
  const zones = ['Z', '+01:00', '-05:00', '+05:45', '-09:30', '+14:00'];
  const dates = Array.from(
    { length: 300 },
    () => `2024-03-0${1 + next(2)}T${10 + next(14)}:${10 + next(50)}:00${zones[next(6)]}`,
  );
  for (const offset of [0, 60, -570]) {
    const byClock = dates.toSorted((left, right) =>
      onClockAt(left, offset).localeCompare(onClockAt(right, offset)),
    );
    expect(byClock.map((date) => instantOf(date))).toEqual(dates.map(Date.parse).sort());
  }
  expect(onClockAt('2024-03-06T23:30', 60)).toBe('2024-03-06T23:30');
});

test('a reply is later than its mail, whatever their clocks show', () => {
  const dates = { ask: '2024-03-06T17:00:00+01:00', reply: '2024-03-06T11:30:00-05:00' };
  const segments = Object.entries(dates).map(([id, date]) =>
    buildSegment(documentOf([{ text: id, date }], id)),
  );
  const { fragments } = buildGraph(segments, []);
  expect([fragments.isLater(1, 0), fragments.isLater(0, 1)]).toEqual([true, false]);
});
