import fc from 'fast-check';
import { hitTest, packHits } from './packed-hits';

it('admits just the fragments that were packed', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(90), { minLength: 1, maxLength: 60 }), (hits) => {
      expect(new Set([...Array(100).keys()].filter(hitTest(packHits(hits))))).toEqual(new Set(hits));
    }),
    { seed: 1 },
  );
});
