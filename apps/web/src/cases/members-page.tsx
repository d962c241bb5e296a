import { Avatar, Button, Group, NativeSelect } from '@mantine/core';
import { type CaseMember, type CaseRole, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction, useApi, usePaged } from '../api/hooks';
import { useCase, useWorkspace } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';
import { Identity } from '../ui/identity';
import { Page, Section } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { type RoleOption, RoleSelect } from '../ui/role-select';
import { type Choice, CHOICES_SHOWN, ServerSelect, WHILE_TYPING } from '../ui/server-select';

const ROLES: RoleOption<CaseRole>[] = [
  {
    value: 'analyst',
    label: 'Analyst',
    description: 'Adds evidence, runs, marks, exports and chooses the members.',
  },
  { value: 'viewer', label: 'Viewer', description: 'Reads the case, and changes nothing.' },
];

function useNonMembers(q: string): Choice[] | undefined {
  const query = { q, limit: CHOICES_SHOWN };
  const people = useApi(
    routes.listWorkspaceMembers,
    { params: useWorkspace().params, query },
    WHILE_TYPING,
  ).data;
  // Both lists are in one order, so this page holds every member who is on that one.
  const members = useApi(routes.listCaseMembers, { params: useCase().params, query }, WHILE_TYPING).data;
  return (
    members &&
    people?.items
      .filter((person) => !members.items.some(({ id }) => id === person.id))
      .map(({ id, name, email }) => ({ value: id, label: `${name} (${email})` }))
  );
}

function AddMember(): ReactNode {
  const { params } = useCase();
  const [userId, setUserId] = useState<string | null>(null);
  const [role, setRole] = useState<CaseRole>('analyst');
  const add = useAction(routes.setCaseMember, { onSuccess: () => setUserId(null) });

  return (
    <Section
      title="Add someone"
      description="Anyone in this workspace can be added. An admin invites new people to the workspace."
    >
      <Group align="flex-end">
        <ServerSelect
          label="Person"
          placeholder="Type a name or an address"
          flex="1 1 220px"
          useChoices={useNonMembers}
          value={userId}
          onChange={setUserId}
          nothingFoundMessage="Nobody else matches"
        />
        <NativeSelect
          label="Role"
          data={ROLES.map(({ value, label }) => ({ value, label }))}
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
  const members = usePaged(routes.listCaseMembers, { params });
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
        <RoleSelect
          name={name}
          role={role}
          roles={ROLES}
          disabled={!canManage}
          onConfirm={(wanted) =>
            api(routes.setCaseMember, { params: { ...params, userId: id }, body: { role: wanted } })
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
      {canManage && <AddMember />}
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
