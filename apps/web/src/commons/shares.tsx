import { Group, Progress, Text } from '@mantine/core';
import type { ContributorShare } from '@trails/contracts';
import type { ReactNode } from 'react';
import { formatNumber, formatPercent } from '../ui/format';
import { type Column, DataTable } from '../ui/paged';

export const formatShare = (share: number): string =>
  share > 0 && share < 0.005 ? '<1%' : formatPercent(share);

const columns: Column<ContributorShare>[] = [
  { header: 'Contributor', cell: ({ contributor }) => contributor.name },
  { header: 'Runs', align: 'right', width: 90, cell: ({ runs }) => formatNumber(runs) },
  { header: 'Marks', align: 'right', width: 90, cell: ({ marks }) => formatNumber(marks) },
  {
    header: 'Share',
    width: 280,
    cell: ({ contributor, share }) => (
      <Group gap="sm" wrap="nowrap">
        <Progress value={share * 100} color="amber.6" flex={1} aria-label={`Share of ${contributor.name}`} />
        <Text size="sm" w={48} flex="none" ta="right">
          {formatShare(share)}
        </Text>
      </Group>
    ),
  },
];

export function Shares({ label, shares }: { label: string; shares: ContributorShare[] }): ReactNode {
  return <DataTable label={label} columns={columns} items={shares} />;
}
