import { Badge, Group } from '@mantine/core';
import { IconShieldCheck } from '@tabler/icons-react';
import { type RecordRow, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { formatMoment } from '../ui/format';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import type { Filter } from './filters';
import { caseTitle, KINDS, PersonLink, Word, WorkspaceLink } from './labels';

const columns: Column<RecordRow>[] = [
  {
    header: 'Record',
    cell: ({ id, number, kind, drill, intact }) => (
      <Group gap={6}>
        <WorkspaceLink to={`warden/records/${id}`}>
          {number}. {KINDS[kind]}
        </WorkspaceLink>
        {drill && <Badge color="gray">Drill</Badge>}
        {!intact && <Badge color="red">Edited in storage</Badge>}
      </Group>
    ),
  },
  { header: 'When', cell: ({ createdAt }) => formatMoment(createdAt) },
  { header: 'Case', cell: ({ caseId, names }) => caseId && caseTitle(caseId, names) },
  { header: 'About', cell: ({ personId, names }) => <PersonLink id={personId} names={names} /> },
  {
    header: 'By',
    cell: ({ actorId, names }) => (actorId ? <PersonLink id={actorId} names={names} /> : 'Warden'),
  },
  { header: 'Verdict', cell: ({ verdict }) => <Word>{verdict}</Word> },
  { header: 'Action', cell: ({ action }) => <Word>{action}</Word> },
  { header: 'Sign-offs', width: 95, align: 'right', cell: ({ signOffCount }) => signOffCount },
];

export function RecordsTable({ filter, drills }: { filter: Filter; drills?: boolean }): ReactNode {
  const { params } = useWorkspace();
  const records = usePaged(routes.listWardenRecords, {
    params,
    query: { ...filter, drills: drills ? 'true' : 'false' },
  });
  const empty = (
    <Empty icon={IconShieldCheck} title="No records">
      Quarantines, reverts, revocations and reinstatements are listed here.
    </Empty>
  );
  return <PagedTable label="Records" paged={records} columns={columns} empty={empty} />;
}
