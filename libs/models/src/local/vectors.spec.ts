import fc from 'fast-check';
import { cosine, VectorIndex } from './vectors';

it('finds the same nearest fragments as sorting them all', () => {
  const vector = fc.int8Array({ minLength: 3, maxLength: 3, min: -3, max: 3 });
  fc.assert(
    fc.property(
      fc.array(vector, { maxLength: 40 }),
      vector,
      fc.integer({ min: 1, max: 10 }),
      (vectors, target, limit) => {
        const accepts = (fragment) => fragment % 3 > 0;
        const sorted = [...vectors.keys()]
          .filter(accepts)
          .sort((left, right) => cosine(target, vectors[right]) - cosine(target, vectors[left]));
        expect(new VectorIndex(vectors).nearest(target, limit, accepts)).toEqual(sorted.slice(0, limit));
      },
    ),
    { seed: 3 },
  );
});
