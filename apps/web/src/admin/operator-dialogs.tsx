import { NumberInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { quotasSchema, routes, type WorkspaceSummary } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { FormDialog } from '../ui/dialogs';
import { sentenceCase } from '../ui/format';
import { linkSecret, type Secret } from './secret-dialog';

interface InviteAdminProps {
  /** Without one, the workspace is created too. */
  workspace?: WorkspaceSummary;
  onIssued: (secret: Secret) => void;
  onClose: () => void;
}

export function InviteAdminDialog({ workspace, onIssued, onClose }: InviteAdminProps): ReactNode {
  const form = useForm({ initialValues: { name: '', adminEmail: '' } });
  const submit = async (): Promise<void> => {
    const invitation = workspace
      ? await api(routes.inviteWorkspaceAdmin, {
          params: { workspaceId: workspace.id },
          body: { email: form.values.adminEmail },
        })
      : (await api(routes.createWorkspace, { body: form.values })).invitation;
    onIssued(linkSecret('Invitation for the admin', invitation.email, invitation));
  };
  return (
    <FormDialog
      title={workspace ? `Invite an admin to ${workspace.name}` : 'New workspace'}
      submitLabel={workspace ? 'Create link' : 'Create workspace'}
      onSubmit={submit}
      onClose={onClose}
    >
      {!workspace && (
        <TextInput label="Name" required maxLength={200} data-autofocus {...form.getInputProps('name')} />
      )}
      <TextInput
        label="Admin’s e-mail"
        description="They invite everyone else. It may be your own."
        type="email"
        required
        {...form.getInputProps('adminEmail')}
      />
    </FormDialog>
  );
}

export function QuotasDialog({
  workspace,
  onClose,
}: {
  workspace: WorkspaceSummary;
  onClose: () => void;
}): ReactNode {
  const form = useForm({ initialValues: workspace.quotas });
  const save = (): Promise<void> =>
    api(routes.changeWorkspace, { params: { workspaceId: workspace.id }, body: form.values });
  return (
    <FormDialog title={`Quotas of ${workspace.name}`} submitLabel="Save" onSubmit={save} onClose={onClose}>
      {Object.entries(quotasSchema.shape).map(([name, { description, minValue }]) => (
        <NumberInput
          key={name}
          label={sentenceCase(name)}
          description={description}
          min={minValue ?? 1}
          allowDecimal={false}
          thousandSeparator=","
          hideControls
          required
          {...form.getInputProps(name)}
        />
      ))}
    </FormDialog>
  );
}
