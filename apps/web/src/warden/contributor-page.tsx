import { Alert, Group, Title } from '@mantine/core';
import { contributionStatusSchema, type Contributor, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { api } from '../api/client';
import { useApi } from '../api/hooks';
import { useAccount, useWorkspace } from '../app/scope';
import { capitalise, count, formatNumber } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, DataTable } from '../ui/paged';
import { Loaded } from '../ui/states';
import { WorkspaceLink } from './labels';
import { MeasureButton } from './measure-button';
import { RecordsTable } from './records-table';
import { ContributorPreview, RevertContributor } from './revert-contributor';

type CaseRow = Contributor['cases'][number];

const columns: Column<CaseRow>[] = [
  { header: 'Case', cell: ({ title }) => title },
  { header: 'Role', cell: ({ role }) => (role ? capitalise(role) : 'No longer a member') },
  ...contributionStatusSchema.options.map((status): Column<CaseRow> => ({
    header: capitalise(status),
    align: 'right',
    cell: ({ counts }) => (counts ? formatNumber(counts[status]) : 'Chain broken'),
  })),
];

function Measures({
  id: userId,
  name,
  revokedReason,
  removed,
  cases,
  tokenCount,
  queuedRunCount,
}: Contributor): ReactNode {
  const params = { ...useWorkspace().params, userId };
  const isOther = useAccount().id !== userId;
  const memberships = count(cases.filter(({ role }) => role).length, 'case');
  const tokens = count(tokenCount, 'API token');
  const mayHaveReverted = cases.some(({ counts }) => !counts || counts.reverted > 0);
  return (
    <Group gap="xs">
      {isOther && !removed && revokedReason === null && (
        <MeasureButton
          danger
          label="Revoke"
          subject={name}
          onConfirm={(body) => api(routes.revokeContributor, { params, body })}
        >
          They can no longer write in {memberships}, in the browser or with {tokens}, and{' '}
          {count(queuedRunCount, 'queued run')} will fail. They can still read, and are shown your reason.
          Their contributions go on counting.
        </MeasureButton>
      )}
      <RevertContributor userId={userId} name={name} />
      {isOther && (revokedReason !== null || mayHaveReverted) && (
        <MeasureButton
          label="Reinstate"
          subject={name}
          onConfirm={(body) => api(routes.reinstateContributor, { params, body })}
        >
          Any revocation ends, and their backed contributions count again. A forged one never does.
          <ContributorPreview userId={userId} kind="restore" />
        </MeasureButton>
      )}
      {isOther && !removed && (
        <MeasureButton
          danger
          label="Remove access"
          subject={name}
          onConfirm={(body) => api(routes.removeContributor, { params, body })}
        >
          They leave the workspace and {memberships} at once, and lose {tokens}. Their contributions go on
          counting unless you revert them.
        </MeasureButton>
      )}
    </Group>
  );
}

export default function ContributorPage(): ReactNode {
  const { params, canAdminister } = useWorkspace();
  const { userId = '' } = useParams();
  const contributor = useApi(routes.getContributor, { params: { ...params, userId } });
  return (
    <Loaded query={contributor}>
      {(person) => (
        <Page
          wide
          title={person.name}
          description={
            <>
              {person.email} · {person.removed ? 'Removed from the workspace' : capitalise(person.role)} ·{' '}
              <WorkspaceLink to={`warden?tab=ledger&person=${person.id}`}>Their ledger entries</WorkspaceLink>
            </>
          }
        >
          {person.revokedReason !== null && (
            <Alert color="red" title="Write access is revoked" role="note">
              They are told: “{person.revokedReason}”
            </Alert>
          )}
          {canAdminister && <Measures {...person} />}
          <Title order={2}>Contributions</Title>
          <DataTable label="Contributions by case" columns={columns} items={person.cases} />
          <Title order={2}>Records</Title>
          <RecordsTable filter={{ personId: person.id }} />
        </Page>
      )}
    </Loaded>
  );
}
