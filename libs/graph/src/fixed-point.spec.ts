import fc from 'fast-check';
import { halved, log2, ONE } from './fixed-point';

describe('fixed-point curves', () => {
  it('log2 is within a thousandth of the true logarithm', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 2 ** 31 - 1 }), (value) => {
        expect(Math.abs(log2(value) / ONE - Math.log2(value))).toBeLessThan(0.001);
      }),
      { seed: 1 },
    );
  });

  it('halved halves at each half-life and never rises', () => {
    expect([0, 700, 1400, 700 * 40].map((distance) => halved(distance, 700))).toEqual([
      2 ** 30,
      2 ** 29,
      2 ** 28,
      0,
    ]);
    fc.assert(
      fc.property(fc.nat(30_000), (distance) => halved(distance + 1, 700) <= halved(distance, 700)),
      { seed: 1 },
    );
  });
});
