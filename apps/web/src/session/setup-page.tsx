import { Button, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { passwordSchema, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { useAction, useApi } from '../api/hooks';
import { ErrorAlert } from '../ui/states';
import { Doorway } from './doorway';
import { useEnter } from './use-enter';

export default function SetupPage(): ReactNode {
  const token = useLocation().hash.slice(1);
  const setup = useApi(routes.getSetup, {});
  const complete = useAction(routes.completeSetup, { onSuccess: useEnter(), inlineError: true });
  const form = useForm({
    initialValues: { name: '', email: '', password: '', workspaceName: '' },
    validate: { password: (value) => passwordSchema.safeParse(value).error?.issues[0].message },
  });
  if (setup.data?.needed === false) return <Navigate to="/" replace />;
  if (!token) {
    return (
      <Doorway
        title="This link is incomplete"
        lead="Copy the whole link that the server printed, including the part after the # sign."
      />
    );
  }
  return (
    <Doorway
      title="Create the first account"
      lead="You will run this server and be the admin of its first workspace."
    >
      <form onSubmit={form.onSubmit((values) => complete.mutate({ body: { ...values, token } }))}>
        <Stack>
          <TextInput
            label="Your name"
            autoComplete="name"
            required
            autoFocus
            {...form.getInputProps('name')}
          />
          <TextInput
            label="E-mail"
            type="email"
            autoComplete="username"
            required
            {...form.getInputProps('email')}
          />
          <PasswordInput
            label="Password"
            description="At least 10 characters."
            autoComplete="new-password"
            required
            {...form.getInputProps('password')}
          />
          <TextInput
            label="Workspace name"
            description="Your team or organisation."
            autoComplete="organization"
            required
            {...form.getInputProps('workspaceName')}
          />
          <ErrorAlert error={complete.error} />
          <Button type="submit" loading={complete.isPending}>
            Create account
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}
