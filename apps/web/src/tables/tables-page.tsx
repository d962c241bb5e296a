import { Anchor, Paper, Text } from '@mantine/core';
import { IconTable } from '@tabler/icons-react';
import type { Grid } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { SearchFrame } from '../search/search-frame';
import { formatNumber } from '../ui/format';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { gridName, useGrids } from './use-grids';

const COLUMNS: Column<Grid>[] = [
  {
    header: 'Table',
    width: 380,
    cell: (grid) => (
      <Anchor component={Link} to={grid.id} size="sm" title={grid.documentName}>
        {gridName(grid)}
      </Anchor>
    ),
  },
  {
    header: 'Columns',
    cell: ({ columns }) => (
      <Text size="sm" c="dimmed" lineClamp={2}>
        {columns.join(', ')}
      </Text>
    ),
  },
  { header: 'Rows', width: 100, align: 'right', cell: ({ rowCount }) => formatNumber(rowCount) },
];

export default function TablesPage(): ReactNode {
  const grids = useGrids(useUrlState('document')[0] ?? undefined);
  const empty = (
    <Paper>
      <Empty icon={IconTable} title="No tables">
        Spreadsheets, CSV files and the tables inside documents are listed here.
      </Empty>
    </Paper>
  );
  return (
    <SearchFrame title="Tables">
      <PagedTable label="Tables" paged={grids} columns={COLUMNS} empty={empty} />
    </SearchFrame>
  );
}
