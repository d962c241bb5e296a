import { Button, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/hooks';
import { ErrorAlert } from '../ui/states';
import { Doorway } from './doorway';
import { NewPasswordField, validatePassword } from './new-password-field';
import { OneTimeLink } from './one-time-link';
import { useEnter } from './use-enter';

function ResetForm({ token, email }: { token: string; email: string }): ReactNode {
  const reset = useAction(routes.resetPassword, { onSuccess: useEnter(), inlineError: true });
  const form = useForm({ initialValues: { password: '' }, validate: validatePassword });
  return (
    <Doorway
      title="Set a new password"
      lead={`For ${email}. This signs you out everywhere else, revokes your API tokens and disconnects single sign-on.`}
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

export default function ResetPasswordPage(): ReactNode {
  return (
    <OneTimeLink kind="reset" preview={(token) => api(routes.previewPasswordReset, { body: { token } })}>
      {(token, { email }) => <ResetForm token={token} email={email} />}
    </OneTimeLink>
  );
}
