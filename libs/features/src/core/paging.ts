import type { Page, PageQuery } from '@trails/contracts';
import { z } from 'zod';
import { Refusal } from './refusal';

export function readCursor<Value>(query: PageQuery, schema: z.ZodType<Value>): Value | undefined {
  if (query.cursor === undefined) return undefined;
  const cursor = schema.safeParse(query.cursor);
  if (!cursor.success) throw new Refusal(400, 'cursor: this is not a cursor that the server gave out.');
  return cursor.data;
}

export function uuidCursor(query: PageQuery): string | undefined {
  return readCursor(query, z.uuid());
}

export function numberCursor(query: PageQuery): number | undefined {
  return readCursor(query, z.coerce.number().pipe(z.int32().min(0)));
}

/** Makes a page of rows that were fetched with `take: query.limit + 1`. */
export function toPage<Row, Item>(
  rows: Row[],
  query: PageQuery,
  cursorOf: (row: Row) => string | number,
  toItem: (row: Row) => Item,
): Page<Item> {
  const more = rows.length > query.limit;
  return {
    items: rows.slice(0, query.limit).map(toItem),
    nextCursor: more ? String(cursorOf(rows[query.limit - 1])) : null,
  };
}

/** Pages a list that is computed whole. */
export function pageOfList<Item>(items: Item[], query: PageQuery): Page<Item> {
  const start = numberCursor(query) ?? 0;
  const end = start + query.limit;
  return { items: items.slice(start, end), nextCursor: end < items.length ? String(end) : null };
}

/** For a `SearchQuery` on a list that is computed whole. */
export function holdsSearch(name: string, q = ''): boolean {
  return name.toLowerCase().includes(q.toLowerCase());
}
