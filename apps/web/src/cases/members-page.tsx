import { Avatar, Button, Group, NativeSelect, Select } from '@mantine/core';
import { type CaseMember, type CaseRole, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction, useApi, usePaged } from '../api/hooks';
import { useCase, useWorkspace } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';
import { Identity } from '../ui/identity';
import { Page, Section } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';

const ROLES = [
  { value: 'analyst', label: 'Analyst' },
  { value: 'viewer', label: 'Viewer' },
];

function AddMember({ members }: { members: CaseMember[] }): ReactNode {
  const { params } = useCase();
  const people = useApi(routes.listWorkspaceMembers, {
    params: useWorkspace().params,
    query: { limit: 1000 },
  });
  const [userId, setUserId] = useState<string | null>(null);
  const [role, setRole] = useState<CaseRole>('analyst');
  const add = useAction(routes.setCaseMember, { onSuccess: () => setUserId(null) });
  const choices = (people.data?.items ?? [])
    .filter((person) => !members.some(({ id }) => id === person.id))
    .map(({ id, name, email }) => ({ value: id, label: `${name} (${email})` }));
  return (
    <Section
      title="Add someone"
      description="Anyone in this workspace can be added. An admin invites new people to the workspace."
    >
      <Group align="flex-end">
        <Select
          label="Person"
          flex={1}
          searchable
          data={choices}
          value={userId}
          onChange={setUserId}
          nothingFoundMessage="Nobody else to add"
        />
        <NativeSelect
          label="Role"
          data={ROLES}
          value={role}
          onChange={(event) => setRole(event.currentTarget.value as CaseRole)}
        />
        <Button
          disabled={!userId}
          loading={add.isPending}
          onClick={() => userId && add.mutate({ params: { ...params, userId }, body: { role } })}
        >
          Add to case
        </Button>
      </Group>
    </Section>
  );
}

export default function MembersPage(): ReactNode {
  const { params, canWrite } = useCase();
  const canManage = useWorkspace().canAdminister || canWrite;
  const members = usePaged(routes.listCaseMembers, { params, query: { limit: 1000 } });
  const setRole = useAction(routes.setCaseMember);
  const [leaving, setLeaving] = useState<CaseMember | null>(null);
  const columns: Column<CaseMember>[] = [
    {
      header: 'Name',
      cell: ({ name, email }) => (
        <Group gap="sm" wrap="nowrap">
          <Avatar name={name} size={28} color="pine" />
          <Identity name={name} email={email} />
        </Group>
      ),
    },
    {
      header: 'Role',
      width: 160,
      cell: ({ id, name, role }) => (
        <NativeSelect
          aria-label={`Role of ${name}`}
          size="xs"
          data={ROLES}
          value={role}
          disabled={!canManage}
          onChange={(event) =>
            setRole.mutate({
              params: { ...params, userId: id },
              body: { role: event.currentTarget.value as CaseRole },
            })
          }
        />
      ),
    },
    {
      header: '',
      width: 120,
      align: 'right',
      cell: (member) =>
        canManage && (
          <Button
            size="compact-sm"
            variant="subtle"
            color="red"
            aria-label={`Remove ${member.name}`}
            onClick={() => setLeaving(member)}
          >
            Remove
          </Button>
        ),
    },
  ];
  return (
    <Page
      title="Members"
      description="Only members can read this case. Analysts add evidence and start runs; viewers read."
    >
      <PagedTable label="Members" paged={members} columns={columns} empty={null} />
      {canManage && <AddMember members={members.items} />}
      {leaving && (
        <ConfirmDialog
          title={`Remove ${leaving.name}?`}
          submitLabel="Remove from case"
          danger
          onConfirm={() => api(routes.removeCaseMember, { params: { ...params, userId: leaving.id } })}
          onClose={() => setLeaving(null)}
        >
          They lose access to this case at once. Their runs stay.
        </ConfirmDialog>
      )}
    </Page>
  );
}
