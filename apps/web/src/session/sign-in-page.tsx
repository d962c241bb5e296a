import { Button, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, useApi } from '../api/hooks';
import { ErrorAlert } from '../ui/states';
import { Doorway } from './doorway';
import { useEnter } from './use-enter';

export default function SignInPage(): ReactNode {
  const setup = useApi(routes.getSetup, {});
  const signIn = useAction(routes.signIn, { onSuccess: useEnter(), inlineError: true });
  const form = useForm({ initialValues: { email: '', password: '' } });
  if (setup.data?.needed) {
    return (
      <Doorway
        title="This server has no account yet"
        lead="Open the one-time link that the server printed when it started. It creates the first account."
      />
    );
  }
  return (
    <Doorway title="Sign in">
      <form onSubmit={form.onSubmit((body) => signIn.mutate({ body }))}>
        <Stack>
          <TextInput
            label="E-mail"
            type="email"
            autoComplete="username"
            required
            autoFocus
            {...form.getInputProps('email')}
          />
          <PasswordInput
            label="Password"
            autoComplete="current-password"
            required
            {...form.getInputProps('password')}
          />
          <ErrorAlert error={signIn.error} />
          <Button type="submit" loading={signIn.isPending}>
            Sign in
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}
