import fc from 'fast-check';
import { transpose, WEIGHT_BITS } from './sparse-rows';
import { Tally } from './tally';

describe('the fast structures agree with naive ones', () => {
  it('transpose lists each column heaviest first, then by row', () => {
    const row = fc.uniqueArray(fc.tuple(fc.nat(3), fc.nat(127)), { selector: ([column]) => column });
    fc.assert(
      fc.property(fc.array(row, { maxLength: 120, size: 'max' }), (rows) => {
        const starts = rows.reduce((sums, cells) => [...sums, sums.at(-1) + cells.length], [0]);
        const cells = rows.flat().map(([column, weight]) => (column << WEIGHT_BITS) | weight);
        const expected = rows
          .flatMap((entries, at) => entries.map(([column, weight]) => ({ at, column, weight })))
          .sort((left, right) => left.column - right.column || right.weight - left.weight)
          .map(({ at, weight }) => (at << WEIGHT_BITS) | weight);
        const result = transpose(
          {
            starts: Int32Array.from(starts),
            ends: Int32Array.from(starts.slice(1)),
            cells: Int32Array.from(cells),
          },
          4,
        );
        expect([...result.cells]).toEqual(expected);
      }),
      { seed: 1 },
    );
  });

  it('a reused tally finds the largest sums', () => {
    const tally = new Tally(20);
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.nat(19), fc.integer({ min: 1, max: 5 })), { size: 'medium' }),
        (additions) => {
          const sums = new Map();
          for (const [key, amount] of additions) {
            tally.add(key, amount);
            sums.set(key, (sums.get(key) ?? 0) + amount);
          }
          const expected = [...sums.keys()].sort((left, right) => sums.get(right) - sums.get(left));
          expect(tally.largest(5)).toEqual(expected.slice(0, 5));
          tally.clear();
        },
      ),
      { seed: 1 },
    );
  });
});
