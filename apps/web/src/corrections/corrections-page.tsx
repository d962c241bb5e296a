import { Anchor, Button, Paper, Text } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { type GraphEdit, routes, type StoredEdit } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAction, useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { count, formatMoment, formatSourceDate } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { describeReliability } from './reliability-field';

/** Takes a document's id or a fragment's, which begins with it. */
function Target({ id }: { id: string }): ReactNode {
  const { params, path } = useCase();
  const [documentId] = id.split('-');
  const name =
    useApi(routes.getDocument, { params: { ...params, documentId } }).data?.names[0] ?? 'a document';
  const at = id === documentId ? '' : `?at=${encodeURIComponent(id)}`;
  return (
    <Anchor component={Link} to={`${path}/documents/${documentId}${at}`} inherit underline="always">
      {name}
    </Anchor>
  );
}

function describe(edit: GraphEdit): ReactNode {
  switch (edit.kind) {
    case 'describe-document': {
      const { date, source, reliability } = edit;
      const changes = [
        date === null ? 'undated' : date && `dated ${formatSourceDate(date)}`,
        source === null ? 'by an unknown author' : source && `by ${source}`,
        reliability !== undefined && describeReliability(reliability).toLowerCase(),
      ];
      return (
        <>
          <Target id={edit.documentId} /> is {changes.filter(Boolean).join(', ')}
        </>
      );
    }
    case 'rate-source':
      return `${edit.source} is ${describeReliability(edit.reliability).toLowerCase()}`;
    case 'draw-link':
      return (
        <>
          Linked <Target id={edit.from} /> and <Target id={edit.to} /> ({edit.type}): {edit.reason}
        </>
      );
    case 'cut-link':
      return (
        <>
          Cut the link between <Target id={edit.from} /> and <Target id={edit.to} />
        </>
      );
    case 'merge-names':
      return `${edit.via ? 'A namesake of ' : ''}${edit.names[0]} is also known as ${edit.names.slice(1).join(', ')}`;
    case 'split-name':
      return `${edit.name} means somebody else${edit.qualifier ? ` (${edit.qualifier})` : ''} in ${count(edit.fragmentIds.length, 'fragment')}`;
  }
}

function UndoButton({ editId }: { editId: number }): ReactNode {
  const { params, canWrite } = useCase();
  const undo = useAction(routes.undoEdit, { done: 'The correction is undone.' });
  if (!canWrite) return null;
  return (
    <Button
      size="compact-sm"
      variant="default"
      loading={undo.isPending}
      onClick={() => undo.mutate({ params: { ...params, editId } })}
    >
      Undo
    </Button>
  );
}

const columns: Column<StoredEdit>[] = [
  { header: 'Correction', cell: ({ edit }) => describe(edit) },
  {
    header: 'By',
    width: 200,
    cell: ({ authorName, createdAt }) => (
      <>
        {authorName}
        <Text size="xs" c="dimmed">
          {formatMoment(createdAt)}
        </Text>
      </>
    ),
  },
  { header: '', width: 90, align: 'right', cell: ({ id }) => <UndoButton editId={id} /> },
];

export default function CorrectionsPage(): ReactNode {
  const edits = usePaged(routes.listEdits, { params: useCase().params, query: { limit: 50 } });
  const empty = (
    <Paper>
      <Empty icon={IconPencil} title="No corrections yet">
        Correct a date from a document’s menu, draw a link from any fragment, or merge names on a name’s page.
      </Empty>
    </Paper>
  );
  return (
    <Page
      title="Corrections"
      description="What the analysts have changed about dates, sources, links and names. New runs use these; old runs keep the graph that they had."
    >
      <PagedTable label="Corrections" paged={edits} columns={columns} empty={empty} />
    </Page>
  );
}
