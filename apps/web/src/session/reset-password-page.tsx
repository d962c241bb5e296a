import { Button, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useAction } from '../api/hooks';
import { ErrorAlert } from '../ui/states';
import { Doorway } from './doorway';
import { NewPasswordField, validatePassword } from './new-password-field';
import { useEnter } from './use-enter';

export default function ResetPasswordPage(): ReactNode {
  const token = useLocation().hash.slice(1) || 'missing';
  const reset = useAction(routes.resetPassword, { onSuccess: useEnter(), inlineError: true });
  const form = useForm({ initialValues: { password: '' }, validate: validatePassword });
  return (
    <Doorway
      title="Set a new password"
      lead="This signs you out everywhere else, revokes your API tokens and disconnects single sign-on."
    >
      <form onSubmit={form.onSubmit(({ password }) => reset.mutate({ body: { token, password } }))}>
        <Stack>
          <NewPasswordField autoFocus {...form.getInputProps('password')} />
          <ErrorAlert error={reset.error} />
          <Button type="submit" loading={reset.isPending}>
            Set password
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}
