import { Badge, Button, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { routes, type WorkspaceSummary } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { usePaged } from '../api/hooks';
import { count, formatBytes } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { DeleteDialog } from './delete-dialog';
import { InviteAdminDialog, QuotasDialog } from './operator-dialogs';
import { RowAction } from './row-action';
import { type Secret, SecretDialog } from './secret-dialog';

type Dialog = 'Quotas' | 'Invite admin' | 'Delete';

function Actions({
  workspace,
  onIssued,
}: {
  workspace: WorkspaceSummary;
  onIssued: (secret: Secret) => void;
}): ReactNode {
  const { id: workspaceId, name, suspended, usage } = workspace;
  const params = { workspaceId };
  const [dialog, setDialog] = useState<Dialog | null>(null);
  const close = (): void => setDialog(null);
  const opener = (label: Dialog): ReactNode => (
    <Button
      size="compact-sm"
      variant="subtle"
      color={label === 'Delete' ? 'red' : undefined}
      aria-label={`${label}: ${name}`}
      onClick={() => setDialog(label)}
    >
      {label}
    </Button>
  );
  return (
    <>
      {usage.admins === 0 && opener('Invite admin')}
      {opener('Quotas')}
      <RowAction
        label={suspended ? 'Resume' : 'Suspend'}
        subject={name}
        danger={!suspended}
        onConfirm={() => api(routes.changeWorkspace, { params, body: { suspended: !suspended } })}
      >
        {suspended
          ? 'Its people get their access back.'
          : 'Its people lose access at once, and its unfinished runs and uploads fail. Nothing is deleted.'}
      </RowAction>
      {suspended && opener('Delete')}
      {dialog === 'Quotas' && <QuotasDialog workspace={workspace} onClose={close} />}
      {dialog === 'Invite admin' && (
        <InviteAdminDialog workspace={workspace} onIssued={onIssued} onClose={close} />
      )}
      {dialog === 'Delete' && (
        <DeleteDialog name={name} onDelete={() => api(routes.deleteWorkspace, { params })} onClose={close}>
          Every case of this workspace is deleted, and so is its audit log. Its people keep their accounts.
        </DeleteDialog>
      )}
    </>
  );
}

function stateOf({ suspended, usage }: WorkspaceSummary): ReactNode {
  if (suspended) return <Badge color="red">Suspended</Badge>;
  return usage.admins === 0 ? <Badge color="amber">No admin</Badge> : <Badge color="gray">Active</Badge>;
}

export default function OperatorPage(): ReactNode {
  const workspaces = usePaged(routes.listWorkspaces, {});
  const [creating, setCreating] = useState(false);
  const [secret, setSecret] = useState<Secret | null>(null);
  const columns: Column<WorkspaceSummary>[] = [
    {
      header: 'Workspace',
      cell: ({ name, usage }) => (
        <>
          {name}
          <Text size="xs" c="dimmed">
            {count(usage.people, 'person', 'people')} · {count(usage.pendingJobs, 'job')} pending
          </Text>
        </>
      ),
    },
    { header: 'State', width: 130, cell: stateOf },
    {
      header: 'Storage',
      width: 160,
      cell: ({ usage, quotas }) =>
        `${formatBytes(usage.storageBytes)} of ${formatBytes(quotas.storageMegabytes * 1e6)}`,
    },
    {
      header: '',
      width: 360,
      align: 'right',
      cell: (workspace) => <Actions workspace={workspace} onIssued={setSecret} />,
    },
  ];
  const create = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setCreating(true)}>
      New workspace
    </Button>
  );
  return (
    <Page
      title="All workspaces"
      description="As this server’s operator you see each workspace’s size, and none of its cases."
      actions={create}
    >
      <PagedTable label="Workspaces" paged={workspaces} columns={columns} empty={null} />
      {creating && <InviteAdminDialog onIssued={setSecret} onClose={() => setCreating(false)} />}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(null)} />}
    </Page>
  );
}
