import { Button, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { NewAccount } from '@trails/contracts';
import type { ReactNode } from 'react';
import { ErrorAlert } from '../ui/states';
import { NewPasswordField, validatePassword } from './new-password-field';

interface FormProps {
  /** Set where an invitation has settled the address and the workspace. */
  invitedEmail?: string;
  action: { error: unknown; isPending: boolean };
  onSubmit: (account: NewAccount) => void;
  /** Further fields. */
  children?: ReactNode;
}

export function NewAccountForm({ invitedEmail, action, onSubmit, children }: FormProps): ReactNode {
  const form = useForm({
    initialValues: { name: '', email: invitedEmail ?? '', password: '', workspaceName: '' },
    validate: validatePassword,
  });
  return (
    <form onSubmit={form.onSubmit((values) => onSubmit(values))}>
      <Stack>
        <TextInput label="Your name" autoComplete="name" required autoFocus {...form.getInputProps('name')} />
        <TextInput
          label="E-mail"
          type="email"
          autoComplete="username"
          required
          readOnly={!!invitedEmail}
          {...form.getInputProps('email')}
        />
        <NewPasswordField {...form.getInputProps('password')} />
        {!invitedEmail && (
          <TextInput
            label="Workspace name"
            description="Your team or organisation."
            autoComplete="organization"
            required
            {...form.getInputProps('workspaceName')}
          />
        )}
        {children}
        <ErrorAlert error={action.error} />
        <Button type="submit" loading={action.isPending}>
          Create account
        </Button>
      </Stack>
    </form>
  );
}
