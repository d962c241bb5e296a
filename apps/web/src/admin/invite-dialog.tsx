import { NumberInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type NewInvitation, routes, type WorkspaceRole } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useWorkspace } from '../app/scope';
import { FormDialog } from '../ui/dialogs';
import { type RoleOption, RoleRadios } from '../ui/role-select';
import { linkSecret, type Secret } from './secret-dialog';

export const WORKSPACE_ROLES: RoleOption<WorkspaceRole>[] = [
  { value: 'member', label: 'Member', description: 'Creates cases, and sees those that they are added to.' },
  {
    value: 'reviewer',
    label: 'Reviewer',
    description: 'Also reads every ledger and the audit log, without the evidence.',
  },
  {
    value: 'admin',
    label: 'Admin',
    description: 'Also manages people and cases. Joining a case to read it is logged.',
  },
];

export function InviteDialog({
  onIssued,
  onClose,
}: {
  onIssued: (secret: Secret) => void;
  onClose: () => void;
}): ReactNode {
  const { params } = useWorkspace();
  const form = useForm<NewInvitation>({ initialValues: { email: '', role: 'member', days: 7 } });
  const invite = async (): Promise<void> => {
    const invitation = await api(routes.createInvitation, { params, body: form.values });
    onIssued(linkSecret('Invitation', invitation.email, invitation));
  };
  return (
    <FormDialog title="Invite someone" submitLabel="Create link" onSubmit={invite} onClose={onClose}>
      <TextInput label="E-mail" type="email" required data-autofocus {...form.getInputProps('email')} />
      <RoleRadios roles={WORKSPACE_ROLES} {...form.getInputProps('role')} />
      <NumberInput
        label="Days until the link expires"
        min={1}
        max={30}
        allowDecimal={false}
        hideControls
        required
        {...form.getInputProps('days')}
      />
    </FormDialog>
  );
}
