import { Anchor, Button, Group, Pagination, Paper, Stack, Table, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type GridRows, type GridView, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import { api } from '../api/client';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { SearchBox, useSearchWords } from '../explore/search-box';
import { changesEvidence } from '../map/use-case-map';
import { SearchFrame } from '../search/search-frame';
import layout from '../search/search.module.css';
import { ExportButton } from '../ui/export-button';
import { count, formatNumber } from '../ui/format';
import { ErrorAlert, Loaded } from '../ui/states';
import { readFilters } from './cell-filters';
import { ColumnCounts } from './column-counts';
import { ColumnHead } from './column-head';
import classes from './tables.module.css';
import { gridName } from './use-grids';

const ROWS_PER_PAGE = 100;

function Rows({ reply: { grid, items }, view }: { reply: GridRows; view: GridView }): ReactNode {
  const { path } = useCase();
  const [openId, open] = useOpenFragment();
  const [search] = useSearchParams();
  const crossMatchPath = (column: number): string => {
    const filters = [...search].filter(([name]) => /^c\d+$/.test(name));
    const chosen = { table: grid.id, columns: String(column), ...(view.q && { rows: view.q }) };
    return `${path}/search/cross-match?${new URLSearchParams([...Object.entries(chosen), ...filters])}`;
  };
  return (
    <Paper className={classes.scroll}>
      <Table
        aria-label={gridName(grid)}
        className={classes.grid}
        stickyHeader
        highlightOnHover
        verticalSpacing={6}
        borderColor="var(--line)"
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Row</Table.Th>
            {grid.columns.map((name, column) => (
              <ColumnHead
                key={column}
                name={name}
                column={column}
                sort={view.sort}
                crossMatchPath={crossMatchPath(column)}
              />
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {items.map(({ fragmentId, row, cells }) => (
            <Table.Tr key={fragmentId} aria-current={fragmentId === openId} onClick={() => open(fragmentId)}>
              <Table.Td>
                <Anchor component="button" size="sm" aria-label={`Open row ${row}`}>
                  {row}
                </Anchor>
              </Table.Td>
              {cells.map((cell, column) => (
                <Table.Td key={column} dir="auto" title={cell.length > 40 ? cell : undefined}>
                  {cell}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}

function GridOf({ gridId }: { gridId: string }): ReactNode {
  const params = { ...useCase().params, gridId };
  const [search] = useSearchParams();
  const [, sign, sortColumn] = /^(-?)(\d+)$/.exec(search.get('sort') ?? '') ?? [];
  const choice = { q: useSearchWords(), filters: readFilters(search) };
  const view = {
    ...choice,
    sort: sortColumn ? { column: Number(sortColumn), descending: sign === '-' } : undefined,
  };
  // Another view starts at its first page.
  const [turned, turn] = useState({ view: '', page: 1 });
  const page = turned.view === JSON.stringify(view) ? turned.page : 1;
  const rows = useApi(
    routes.readGrid,
    {
      params,
      body: view,
      query: { limit: ROWS_PER_PAGE, cursor: page > 1 ? String((page - 1) * ROWS_PER_PAGE) : undefined },
    },
    { refreshOn: changesEvidence, placeholderData: keepPreviousData },
  );
  // A filter that is refused must not take away the field in which it can be mended.
  const [grid, setGrid] = useState(rows.data?.grid);
  if (rows.data && rows.data.grid !== grid) setGrid(rows.data.grid);
  const data = rows.data ?? (grid && { grid, items: [], total: 0, nextCursor: null });
  const counted = Number(search.get('count') ?? NaN);
  const isFiltered = choice.q !== '' || choice.filters.length > 0;
  return (
    <SearchFrame title={grid ? gridName(grid) : 'Table'}>
      <Loaded query={{ ...rows, data }}>
        {(reply) => (
          <>
            <Group gap="sm" align="flex-start">
              <SearchBox label="Search the rows" width={320} />
              <Text size="sm" c="dimmed" role="status" lh="36px">
                {isFiltered && `${formatNumber(reply.total)} of `}
                {count(reply.grid.rowCount, 'row')}
              </Text>
              <Group gap="xs" ml="auto">
                {isFiltered && (
                  <Button component={Link} to="." variant="subtle" size="xs">
                    Show all rows
                  </Button>
                )}
                <ExportButton fileName="rows.csv" load={() => api(routes.exportGrid, { params, body: view })}>
                  Export rows
                </ExportButton>
              </Group>
            </Group>
            <ErrorAlert error={rows.error} />
            <div className={counted in reply.grid.columns ? layout.withAside : undefined}>
              <Stack gap="xs">
                <Rows key={page} reply={reply} view={view} />
                <Group justify="space-between">
                  <Text size="xs" c="dimmed">
                    Filter by some letters, or with =exactly, !without, &gt;100 or &lt;2024-03. A lone = finds
                    empty cells.
                  </Text>
                  <Pagination
                    size="sm"
                    hideWithOnePage
                    total={Math.ceil(reply.total / ROWS_PER_PAGE)}
                    value={page}
                    onChange={(chosen) => turn({ view: JSON.stringify(view), page: chosen })}
                    getControlProps={(control) => ({ 'aria-label': `To the ${control} page` })}
                  />
                </Group>
              </Stack>
              {counted in reply.grid.columns && (
                <ColumnCounts
                  gridId={gridId}
                  name={reply.grid.columns[counted]}
                  body={{ ...choice, column: counted }}
                />
              )}
            </div>
          </>
        )}
      </Loaded>
      <FragmentDrawer />
    </SearchFrame>
  );
}

export default function GridPage(): ReactNode {
  const { gridId = '' } = useParams();
  return <GridOf key={gridId} gridId={gridId} />;
}
