import { Button, Paper, Table, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Paged } from '../api/hooks';
import classes from './paged.module.css';
import { stackWhenNarrow } from './stack-when-narrow';
import { Loaded } from './states';

interface ListProps<Item> {
  paged: Paged<Item>;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

export function PagedList<Item>({ paged: { items, query }, empty, children }: ListProps<Item>): ReactNode {
  return (
    <Loaded query={query}>
      {() => (
        <>
          {items.length > 0 ? children(items) : empty}
          {query.hasNextPage && (
            <Button
              variant="subtle"
              loading={query.isFetchingNextPage}
              onClick={() => void query.fetchNextPage()}
            >
              Show more
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

export interface Column<Item> {
  /** Empty for a column of buttons. */
  header: string;
  cell: (item: Item) => ReactNode;
  width?: number;
  align?: 'right';
}

interface TableProps<Item> {
  label: string;
  columns: Column<Item>[];
}

export function DataTable<Item>({ label, columns, items }: TableProps<Item> & { items: Item[] }): ReactNode {
  // The only column without a width is the row's main text.
  const flexible = columns.filter(({ width }) => width === undefined);
  const main = flexible.length === 1 ? flexible[0].header : undefined;
  return (
    <Paper ref={stackWhenNarrow} className={classes.frame}>
      <Table aria-label={label} highlightOnHover borderColor="var(--line)">
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ header, width, align }) => (
              <Table.Th key={header} w={width} ta={align}>
                {header || <VisuallyHidden>Actions</VisuallyHidden>}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {items.map((item, index) => (
            <Table.Tr key={(item as { id?: string }).id ?? index}>
              {columns.map(({ header, cell, align }) => (
                <Table.Td
                  key={header}
                  ta={align}
                  data-label={header === main ? undefined : header || undefined}
                  data-wide={header === main || undefined}
                  style={{ fontVariantNumeric: align && 'tabular-nums' }}
                >
                  {cell(item)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}

export function PagedTable<Item>({
  paged,
  empty,
  ...table
}: TableProps<Item> & Omit<ListProps<Item>, 'children'>): ReactNode {
  return (
    <PagedList paged={paged} empty={empty}>
      {(items) => <DataTable items={items} {...table} />}
    </PagedList>
  );
}
