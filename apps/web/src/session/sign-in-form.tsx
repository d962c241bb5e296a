import { Button, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type Account, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { ErrorAlert } from '../ui/states';

export function SignInForm({
  email = '',
  onSignedIn,
}: {
  email?: string;
  onSignedIn?: (account: Account) => unknown;
}): ReactNode {
  const signIn = useAction(routes.signIn, { onSuccess: onSignedIn, inlineError: true });
  const form = useForm({ initialValues: { email, password: '' } });
  return (
    <form onSubmit={form.onSubmit((body) => signIn.mutate({ body }))}>
      <Stack>
        <TextInput
          label="E-mail"
          type="email"
          autoComplete="username"
          required
          autoFocus={!email}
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
  );
}
