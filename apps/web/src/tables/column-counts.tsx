import { Box, CloseButton, Group, Paper, Stack, Text } from '@mantine/core';
import { type GridCount, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { changesEvidence } from '../map/use-case-map';
import { CountButton } from '../search/count-button';
import { ExportButton } from '../ui/export-button';
import { count } from '../ui/format';
import { PagedList } from '../ui/paged';
import { useUrlState } from '../ui/use-url-state';
import { filterName } from './cell-filters';

export function ColumnCounts({
  gridId,
  name,
  body,
}: {
  gridId: string;
  name: string;
  body: GridCount;
}): ReactNode {
  const params = { ...useCase().params, gridId };
  const counts = usePaged(
    routes.countGridColumn,
    { params, body, query: { limit: 50 } },
    { refreshOn: changesEvidence },
  );
  const [, setFilter] = useUrlState(filterName(body.column));
  const [, countBy] = useUrlState('count');
  return (
    <Paper component="aside" aria-label={`Counts by ${name}`} p="sm">
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap" pl={8}>
          <Text size="sm" fw={600} truncate>
            {name}
          </Text>
          <CloseButton aria-label="Close the counts" onClick={() => countBy(null)} />
        </Group>
        <Text size="xs" c="dimmed" px={8}>
          {counts.first && count(counts.first.total, 'value')}
        </Text>
        <Box mah="calc(100vh - 470px)" mih={160} style={{ overflowY: 'auto' }}>
          <PagedList paged={counts} empty={null}>
            {(items) =>
              items.map(({ value, count: rows }) => (
                <CountButton
                  key={value}
                  label={value || '(empty)'}
                  count={rows}
                  onClick={() => setFilter(`=${value}`)}
                />
              ))
            }
          </PagedList>
        </Box>
        <ExportButton fileName="counts.csv" load={() => api(routes.exportGridCounts, { params, body })}>
          Export counts
        </ExportButton>
      </Stack>
    </Paper>
  );
}
