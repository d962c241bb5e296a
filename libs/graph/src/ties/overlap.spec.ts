import fc from 'fast-check';
import { intersect, likeliest } from './overlap';

const ascending = (maxLength) =>
  fc.uniqueArray(fc.nat(300), { maxLength, size: 'max' }).map((numbers) => Int32Array.from(numbers).sort());

it('intersects as a naive filter does, whichever list is the longer', () => {
  fc.assert(
    fc.property(ascending(20), ascending(200), (few, many) => {
      const both = [...few].filter((each) => many.includes(each));
      expect([intersect(few, many), intersect(many, few)]).toEqual([both, both]);
    }),
    { seed: 1 },
  );
});

it('reads a quiet entity’s only pair, and those in focus, before a busy crowd’s lesser ones', () => {
  const crowd: any[] = Array.from({ length: 40 }, (_, number) => ({ number }));
  const pair = (one, other, guess) => ({ one, other, guess, shared: [0] });
  const busy = crowd.flatMap((one, at) => crowd.slice(0, at).map((other) => pair(one, other, 9)));
  const [quiet, focus]: any[] = [pair({}, crowd[0], 0.1), crowd[39]];
  const read = likeliest([...busy, quiet], [focus]);
  expect(read.length).toBeLessThan(busy.length);
  expect(read).toContain(quiet);
  expect(read.filter(({ one }) => one === focus)).toHaveLength(39);
});
