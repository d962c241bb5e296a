import { Button, Group, Paper, SegmentedControl, Text, TextInput } from '@mantine/core';
import { IconFiles, IconNote, IconSearch } from '@tabler/icons-react';
import { documentStatusSchema, routes } from '@trails/contracts';
import { type ReactNode, useEffect, useState } from 'react';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { formatNumber } from '../ui/format';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { useTyped } from '../ui/use-typed';
import { useUrlState } from '../ui/use-url-state';
import { documentColumns, STATUSES } from './document-columns';
import { DropArea } from './drop-area';
import { FolderBrowser } from './folder-browser';
import { EvidenceSummary, IntakeStatus } from './intake-status';
import { NoteDialog } from './note-dialog';
import { OutdatedDocuments } from './outdated-documents';

/** Progress within a long document is no event of the case, so it is asked for. */
const PROGRESS_MS = 2000;

function Inside({ documentId, onLeave }: { documentId: string; onLeave: () => void }): ReactNode {
  const parent = useApi(routes.getDocument, { params: { ...useCase().params, documentId } }).data;
  return (
    <Group gap="xs">
      <Text size="sm">
        Inside <b>{parent?.names[0]}</b>
      </Text>
      <Button size="compact-sm" variant="subtle" onClick={onLeave}>
        Show all documents
      </Button>
    </Group>
  );
}

export default function DocumentsPage(): ReactNode {
  const { params, state, canWrite } = useCase();
  const [filter, setFilter] = useUrlState('status');
  const [parentId, setParentId] = useUrlState('inside');
  const folder = useUrlState('folder')[0] ?? undefined;
  const [name, setTyped] = useTyped();
  const [noting, setNoting] = useState(false);
  const status = documentStatusSchema.safeParse(filter).data;
  const outdated = filter === 'outdated' ? ('true' as const) : undefined;
  const query = {
    status,
    outdated,
    folder,
    name: name || undefined,
    parentId: parentId ?? undefined,
    limit: 50,
  };
  const documents = usePaged(routes.listDocuments, { params, query });

  const { refetch } = documents.query;
  const isReading = state.documentCounts.pending > 0;
  useEffect(() => {
    const timer = isReading
      ? setInterval(() => void refetch({ cancelRefetch: false }), PROGRESS_MS)
      : undefined;
    return () => clearInterval(timer);
  }, [isReading, refetch]);

  const counted = (['ready', 'pending', 'failed'] as const).map((value) => ({
    value,
    label: `${STATUSES[value].label} (${formatNumber(state.documentCounts[value])})`,
  }));
  const empty = (
    <Paper>
      <Empty
        icon={IconFiles}
        title={status || outdated || folder || name ? 'No such documents' : 'No documents yet'}
      />
    </Paper>
  );
  const addNote = canWrite && (
    <Button variant="default" leftSection={<IconNote size={16} />} onClick={() => setNoting(true)}>
      Add a note
    </Button>
  );
  return (
    <Page title="Documents" description={<EvidenceSummary />} actions={addNote}>
      {canWrite && <DropArea />}
      <IntakeStatus />
      <OutdatedDocuments />
      <Group justify="space-between">
        <SegmentedControl
          aria-label="Show documents"
          data={[
            { value: 'all', label: 'All' },
            ...counted,
            { value: 'withdrawn', label: 'Withdrawn' },
            ...(outdated || state.outdatedDocumentCount > 0
              ? [{ value: 'outdated', label: 'Older reader' }]
              : []),
          ]}
          value={outdated ? 'outdated' : (status ?? 'all')}
          onChange={(value) => setFilter(value === 'all' ? null : value)}
        />
        <TextInput
          type="search"
          aria-label="Find by name"
          placeholder="Find by name"
          leftSection={<IconSearch size={16} />}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
      </Group>
      <FolderBrowser />
      {parentId && <Inside documentId={parentId} onLeave={() => setParentId(null)} />}
      <PagedTable label="Documents" paged={documents} columns={documentColumns} empty={empty} />
      {noting && <NoteDialog onClose={() => setNoting(false)} />}
    </Page>
  );
}
