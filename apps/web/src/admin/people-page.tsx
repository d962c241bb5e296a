import { Avatar, Badge, Button, Group, Text, Title } from '@mantine/core';
import { IconUserPlus } from '@tabler/icons-react';
import { type Invitation, routes, type WorkspaceMember } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { usePaged } from '../api/hooks';
import { useAccount, useWorkspace } from '../app/scope';
import { capitalise, formatMoment } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { RoleSelect } from '../ui/role-select';
import { WorkspaceLink } from '../warden/labels';
import { InviteDialog, WORKSPACE_ROLES } from './invite-dialog';
import { RowAction } from './row-action';
import { linkSecret, type Secret, SecretDialog } from './secret-dialog';

function Identity({ person: { id, name, email, revoked } }: { person: WorkspaceMember }): ReactNode {
  const { canOversee } = useWorkspace();
  return (
    <Group gap="sm" wrap="nowrap">
      <Avatar name={name} size={28} color="pine" />
      <div>
        {canOversee ? <WorkspaceLink to={`contributors/${id}`}>{name}</WorkspaceLink> : name}
        <Text size="xs" c="dimmed">
          {email}
        </Text>
      </div>
      {revoked && <Badge color="red">Revoked</Badge>}
    </Group>
  );
}

function MemberRole({ person: { id: userId, name, role } }: { person: WorkspaceMember }): ReactNode {
  const params = { ...useWorkspace().params, userId };
  return (
    <RoleSelect
      name={name}
      role={role}
      roles={WORKSPACE_ROLES}
      onConfirm={(wanted) => api(routes.setWorkspaceRole, { params, body: { role: wanted } })}
    />
  );
}

function MemberActions({
  person: { id: userId, name },
  onIssued,
}: {
  person: WorkspaceMember;
  onIssued: (secret: Secret) => void;
}): ReactNode {
  const params = { ...useWorkspace().params, userId };
  const isSelf = useAccount().id === userId;
  const reset = async (): Promise<void> =>
    onIssued(linkSecret('Password reset', name, await api(routes.createPasswordReset, { params })));
  return (
    <>
      {!isSelf && (
        <RowAction label="Reset password" subject={name} onConfirm={reset}>
          You get a link with which they set a new password. Their old one works until then.
        </RowAction>
      )}
      <RowAction
        label="Remove"
        subject={name}
        danger
        onConfirm={() => api(routes.removeWorkspaceMember, { params })}
      >
        They leave every case at once, and their API tokens are revoked. Their runs, marks and comments stay.
      </RowAction>
    </>
  );
}

function Invitations(): ReactNode {
  const { params } = useWorkspace();
  const invitations = usePaged(routes.listInvitations, { params });
  const columns: Column<Invitation>[] = [
    { header: 'E-mail', cell: ({ email }) => email },
    { header: 'Role', width: 150, cell: ({ role }) => capitalise(role) },
    { header: 'Expires', width: 180, cell: ({ expiresAt }) => formatMoment(expiresAt) },
    {
      header: '',
      width: 120,
      align: 'right',
      cell: ({ id: invitationId, email }) => (
        <RowAction
          label="Withdraw"
          subject={email}
          danger
          onConfirm={() => api(routes.withdrawInvitation, { params: { ...params, invitationId } })}
        >
          The link stops working.
        </RowAction>
      ),
    },
  ];
  if (invitations.items.length === 0) return null;
  return (
    <>
      <Title order={2}>Open invitations</Title>
      <PagedTable label="Open invitations" paged={invitations} columns={columns} empty={null} />
    </>
  );
}

export default function PeoplePage(): ReactNode {
  const { params, canAdminister } = useWorkspace();
  const people = usePaged(routes.listWorkspaceMembers, { params });
  const [inviting, setInviting] = useState(false);
  const [secret, setSecret] = useState<Secret | null>(null);
  const columns: Column<WorkspaceMember>[] = [
    { header: 'Name', cell: (person) => <Identity person={person} /> },
    {
      header: 'Role',
      width: 150,
      cell: (person) => (canAdminister ? <MemberRole person={person} /> : capitalise(person.role)),
    },
    {
      header: '',
      width: 300,
      align: 'right',
      cell: (person) => canAdminister && <MemberActions person={person} onIssued={setSecret} />,
    },
  ];
  const invite = (
    <Button leftSection={<IconUserPlus size={16} />} onClick={() => setInviting(true)}>
      Invite
    </Button>
  );
  return (
    <Page
      title="People"
      description="Being in the workspace opens no case: each case has its own members."
      actions={canAdminister && invite}
    >
      <PagedTable label="People" paged={people} columns={columns} empty={null} />
      {canAdminister && <Invitations />}
      {inviting && <InviteDialog onIssued={setSecret} onClose={() => setInviting(false)} />}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(null)} />}
    </Page>
  );
}
