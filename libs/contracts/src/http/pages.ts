import type { Page, PageQuery } from './route';

type ReadPage<Item> = (query: PageQuery) => Promise<Page<Item>>;

/** A whole list, a page at a time. */
export async function* eachPage<Item>(read: ReadPage<Item>, limit = 1000): AsyncGenerator<Item[]> {
  for (let page = await read({ limit }); ; page = await read({ limit, cursor: page.nextCursor })) {
    yield page.items;
    if (page.nextCursor === null) return;
  }
}

export async function allPages<Item>(read: ReadPage<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of eachPage(read)) items.push(...page);
  return items;
}
