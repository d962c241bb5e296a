const BATCH_SIZE = 2000;

/** For a list of any length. Prisma makes a parameter of each item, and a statement can have only so many. */
export async function inBatches<Item, Result>(
  items: Item[],
  query: (batch: Item[]) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += BATCH_SIZE)
    results.push(await query(items.slice(start, start + BATCH_SIZE)));
  return results;
}
