import { inBatches } from './in-batches';

it('hands over every item once, in lists that a statement can hold', async () => {
  const items = Array.from({ length: 70_001 }, (_, at) => at);
  const batches = await inBatches(items, async (batch) => batch);
  expect(batches.flat()).toEqual(items);
  expect(Math.max(...batches.map(({ length }) => length))).toBeLessThan(2 ** 15);
});
