import { Anchor, Badge, Paper, SegmentedControl, Text } from '@mantine/core';
import { IconFiles } from '@tabler/icons-react';
import { type CaseDocument, documentStatusSchema, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { formatBytes, formatNumber } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { DropArea } from './drop-area';
import { EvidenceSummary, IntakeStatus } from './intake-status';

const STATUSES = {
  ready: { label: 'Read', color: 'pine' },
  pending: { label: 'Waiting', color: 'gray' },
  failed: { label: 'Unreadable', color: 'red' },
  withdrawn: { label: 'Withdrawn', color: 'gray' },
  erased: { label: 'Erased', color: 'gray' },
};

function DocumentName({ item }: { item: CaseDocument }): ReactNode {
  const [name, ...otherNames] = item.names;
  return (
    <>
      {item.status === 'ready' ? (
        <Anchor component={Link} to={item.id} size="sm">
          {name}
        </Anchor>
      ) : (
        name
      )}
      {otherNames.length > 0 && (
        <Text size="xs" c="dimmed">
          Also uploaded as {otherNames.join(', ')}
        </Text>
      )}
      {item.failureReason && (
        <Text size="xs" c="var(--against)">
          {item.failureReason}
        </Text>
      )}
    </>
  );
}

const columns: Column<CaseDocument>[] = [
  { header: 'Name', cell: (item) => <DocumentName item={item} /> },
  {
    header: 'Status',
    width: 130,
    cell: ({ status }) => <Badge color={STATUSES[status].color}>{STATUSES[status].label}</Badge>,
  },
  { header: 'Fragments', width: 110, align: 'right', cell: (item) => formatNumber(item.fragmentCount) },
  { header: 'Size', width: 110, align: 'right', cell: (item) => formatBytes(item.sizeBytes) },
];

export default function DocumentsPage(): ReactNode {
  const { params, state, canWrite } = useCase();
  const [filter, setFilter] = useUrlState('status');
  const status = documentStatusSchema.safeParse(filter).data;
  const documents = usePaged(routes.listDocuments, { params, query: { status, limit: 50 } });
  const filters = (['ready', 'pending', 'failed'] as const).map((value) => ({
    value,
    label: `${STATUSES[value].label} (${formatNumber(state.documentCounts[value])})`,
  }));
  const empty = (
    <Paper>
      <Empty icon={IconFiles} title={status ? 'No such documents' : 'No documents yet'} />
    </Paper>
  );
  return (
    <Page title="Documents" description={<EvidenceSummary />}>
      {canWrite && <DropArea />}
      <IntakeStatus />
      <SegmentedControl
        aria-label="Show documents"
        style={{ alignSelf: 'flex-start' }}
        data={[{ value: 'all', label: 'All' }, ...filters]}
        value={status ?? 'all'}
        onChange={(value) => setFilter(value === 'all' ? null : value)}
      />
      <PagedTable label="Documents" paged={documents} columns={columns} empty={empty} />
    </Page>
  );
}
