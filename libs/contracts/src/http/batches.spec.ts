import fc from 'fast-check';
import { BATCH_LIMITS, toBatches } from './batches';

it('sends every file once, in order, in batches within the limits', () => {
  const sizes = fc.array(fc.oneof({ weight: 200, arbitrary: fc.nat(2000) }, fc.nat(2 * BATCH_LIMITS.bytes)), {
    maxLength: 400,
    size: 'max',
  });
  fc.assert(
    fc.property(sizes, (list) => {
      const files = list.map((size, index) => ({ index, content: { size } }));
      const batches = toBatches(files);
      expect(batches.flat()).toEqual(files);
      for (const batch of batches.filter(({ length }) => length > 1)) {
        expect(batch.length).toBeLessThanOrEqual(BATCH_LIMITS.files);
        expect(batch.reduce((sum, file) => sum + file.content.size, 0)).toBeLessThanOrEqual(
          BATCH_LIMITS.bytes,
        );
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('fills a batch before it starts the next', () => {
  const files = Array.from({ length: 250 }, () => ({ content: { size: 10 } }));
  expect(toBatches(files).map(({ length }) => length)).toEqual([100, 100, 50]);
});
