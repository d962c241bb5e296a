import { Anchor, Badge, Button, Stack, Text } from '@mantine/core';
import { type CaseDocument, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { describeReliability } from '../corrections/reliability-field';
import { formatBytes, formatMoment, formatNumber, formatSourceDate } from '../ui/format';
import type { Column } from '../ui/paged';
import { DocumentMenu } from './document-menu';

export const STATUSES = {
  ready: { label: 'Read', color: 'pine' },
  pending: { label: 'Waiting', color: 'gray' },
  failed: { label: 'Unreadable', color: 'red' },
  withdrawn: { label: 'Withdrawn', color: 'gray' },
  erased: { label: 'Erased', color: 'gray' },
};

const FAILURES: Record<string, string> = {
  encrypted: 'Encrypted',
  'no-text': 'No text found',
  'too-large': 'Too large',
};
const OTHER_NAMES = 5;

function Aside({ children, c = 'dimmed' }: { children: ReactNode; c?: string }): ReactNode {
  return children ? (
    <Text size="xs" c={c}>
      {children}
    </Text>
  ) : null;
}

function Name({ item }: { item: CaseDocument }): ReactNode {
  const { id, status, fragmentCount, provenance, failureReason, warnings } = item;
  const [name, ...others] = item.names;
  const opens = status === 'ready' || status === 'withdrawn' || fragmentCount > 0;
  const more = others.length > OTHER_NAMES ? ` and ${formatNumber(others.length - OTHER_NAMES)} more` : '';
  return (
    <div style={{ overflowWrap: 'anywhere', minWidth: 160 }}>
      {opens ? (
        <Anchor component={Link} to={fragmentCount > 0 ? id : `?inside=${id}`} size="sm">
          {name}
        </Anchor>
      ) : (
        name
      )}
      <Aside>
        {others.length > 0 && `Also uploaded as ${others.slice(0, OTHER_NAMES).join(', ')}${more}`}
      </Aside>
      <Aside>{opens && fragmentCount === 0 && 'The files inside it are documents of their own.'}</Aside>
      <Aside>{provenance && `Fetched from ${provenance.url} on ${formatMoment(provenance.fetchedAt)}`}</Aside>
      <Aside>{warnings.join(' ')}</Aside>
      <Aside c="var(--against)">{failureReason}</Aside>
    </div>
  );
}

function Origin({ item: { source, date, reliability } }: { item: CaseDocument }): ReactNode {
  const details = [date && formatSourceDate(date), reliability !== null && describeReliability(reliability)];
  return (
    <>
      {source}
      <Aside>{details.filter(Boolean).join(' · ')}</Aside>
    </>
  );
}

function Status({ item }: { item: CaseDocument }): ReactNode {
  const { params, canWrite } = useCase();
  const retry = useAction(routes.retryDocument);
  const { id: documentId, status, failureCode, pagesRead, pageCount } = item;
  const label = pagesRead === null ? (FAILURES[failureCode ?? ''] ?? STATUSES[status].label) : 'Reading';
  return (
    <Stack gap={4} align="flex-start">
      <Badge color={STATUSES[status].color}>{label}</Badge>
      <Aside>{item.outdated && 'By an older reader'}</Aside>
      <Aside>
        {item.awaitsOcr && (item.fragmentCount > 0 ? 'Typed text is in; OCR follows' : 'For OCR')}
      </Aside>
      <Aside>{pagesRead !== null && `Page ${pagesRead} of ${pageCount}`}</Aside>
      {canWrite && status === 'failed' && (
        <Button
          size="compact-xs"
          variant="default"
          loading={retry.isPending}
          onClick={() => retry.mutate({ params: { ...params, documentId } })}
        >
          Try again
        </Button>
      )}
    </Stack>
  );
}

export const documentColumns: Column<CaseDocument>[] = [
  { header: 'Name', cell: (item) => <Name item={item} /> },
  { header: 'Source and date', width: 200, cell: (item) => <Origin item={item} /> },
  { header: 'Status', width: 140, cell: (item) => <Status item={item} /> },
  { header: 'Fragments', width: 100, align: 'right', cell: (item) => formatNumber(item.fragmentCount) },
  { header: 'Size', width: 100, align: 'right', cell: (item) => formatBytes(item.sizeBytes) },
  { header: '', width: 56, align: 'right', cell: (item) => <DocumentMenu document={item} /> },
];
