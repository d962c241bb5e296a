import { IconLink } from '@tabler/icons-react';
import { type LedgerRow, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { capitalise, count, formatMoment } from '../ui/format';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import type { Filter } from './filters';
import { caseTitle, Digest, PersonLink, Word, WorkspaceLink } from './labels';

const SOURCES: Record<string, string> = { server: 'Run', offline: 'Submitted run', mark: 'Mark' };

function Entry({ kind, source, depositCount, recordId }: LedgerRow): ReactNode {
  if (source) return `${SOURCES[source] ?? source}, ${count(depositCount ?? 0, 'deposit')}`;
  const name = capitalise(kind ?? 'unreadable');
  return recordId ? <WorkspaceLink to={`warden/records/${recordId}`}>{name}</WorkspaceLink> : name;
}

const columns: Column<LedgerRow>[] = [
  // An entry that was edited in storage may hold anything.
  { header: 'When', cell: ({ at }) => (at && !Number.isNaN(Date.parse(at)) ? formatMoment(at) : at) },
  { header: 'Case', cell: ({ caseId, names }) => caseTitle(caseId, names) },
  { header: 'No.', width: 70, align: 'right', cell: ({ sequence }) => sequence },
  { header: 'Entry', cell: (row) => <Entry {...row} /> },
  { header: 'Of', cell: ({ personId, names }) => <PersonLink id={personId} names={names} /> },
  { header: 'Verdict', cell: ({ verdict }) => <Word>{verdict}</Word> },
  { header: 'Today', cell: ({ source, status }) => source && <Word>{status}</Word> },
  { header: 'Hash', width: 130, cell: ({ hash }) => <Digest>{hash}</Digest> },
];

export function LedgerTable({ filter }: { filter: Filter }): ReactNode {
  const entries = usePaged(routes.listLedgerEntries, { params: useWorkspace().params, query: filter });
  return (
    <PagedTable
      label="Ledger entries"
      paged={entries}
      columns={columns}
      empty={<Empty icon={IconLink} title="No entries" />}
    />
  );
}
