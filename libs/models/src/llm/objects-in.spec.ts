import fc from 'fast-check';
import { z } from 'zod';
import { objectsIn } from './objects-in';

const schema = z.object({ said: z.string() });

it('finds exactly the objects that are whole, wherever a reply is cut and whatever they say', () => {
  const said = fc.string({ unit: fc.constantFrom(...'{}[]"\\\':,a \n') });
  fc.assert(
    fc.property(fc.array(fc.record({ said }, { noNullPrototype: true })), fc.nat(), (items, cut) => {
      const textOf = (count) =>
        `He said "so: {"all":[${items.slice(0, count).map((item) => JSON.stringify(item))}`;
      const length = cut % (textOf(items.length).length + 1);
      const whole = items.filter((_, at) => textOf(at + 1).length <= length);
      expect(objectsIn(textOf(items.length).slice(0, length), schema)).toEqual(whole);
    }),
    { seed: 7, numRuns: 300 },
  );
});

it('survives nesting without end', () => {
  expect(objectsIn(`${'{"a":'.repeat(30_000)}1${'}'.repeat(30_000)}`, schema)).toEqual([]);
});
