import { Button, PasswordInput, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, useApi } from '../api/hooks';
import { useAccount } from '../app/scope';
import { Page, Section } from '../ui/page';
import { RenameForm } from '../ui/rename-form';
import { ErrorAlert } from '../ui/states';
import { NewPasswordField, validatePassword } from './new-password-field';
import { leaveFor, SingleSignOnAlert } from './single-sign-on';

function PasswordSection(): ReactNode {
  const form = useForm({ initialValues: { currentPassword: '', password: '' }, validate: validatePassword });
  const change = useAction(routes.changePassword, {
    onSuccess: form.reset,
    done: 'Your password is changed.',
    inlineError: true,
  });
  return (
    <Section
      title="Password"
      description="Changing it signs you out everywhere else. Your API tokens keep working."
    >
      <form onSubmit={form.onSubmit((body) => change.mutate({ body }))}>
        <Stack maw={360}>
          <PasswordInput
            label="Current password"
            autoComplete="current-password"
            required
            {...form.getInputProps('currentPassword')}
          />
          <NewPasswordField label="New password" {...form.getInputProps('password')} />
          <ErrorAlert error={change.error} />
          <Button type="submit" variant="default" loading={change.isPending}>
            Change password
          </Button>
        </Stack>
      </form>
    </Section>
  );
}

function SingleSignOnSection({ provider }: { provider: string }): ReactNode {
  const { hasSingleSignOn } = useAccount();
  const connect = useAction(routes.connectSingleSignOn, { onSuccess: leaveFor });
  const button = (
    <Button variant="default" loading={connect.isPending} onClick={() => connect.mutate({})}>
      Connect
    </Button>
  );
  return (
    <Section
      title="Single sign-on"
      description={
        hasSingleSignOn
          ? `You can sign in with ${provider}.`
          : `Connect this account to sign in with ${provider}.`
      }
      actions={!hasSingleSignOn && button}
    >
      <SingleSignOnAlert />
    </Section>
  );
}

export default function AccountPage(): ReactNode {
  const { name, email, hasPassword } = useAccount();
  const provider = useApi(routes.getSignInOptions, {}).data?.singleSignOn;
  const rename = useAction(routes.updateAccount, { done: 'Your name is changed.' });
  return (
    <Page title="Account" description={email}>
      <Section title="Profile" description="Colleagues see your name on your runs, marks and comments.">
        <RenameForm
          label="Your name"
          name={name}
          loading={rename.isPending}
          onSave={(name) => rename.mutate({ body: { name } })}
        />
      </Section>
      {hasPassword && <PasswordSection />}
      {provider && <SingleSignOnSection provider={provider} />}
    </Page>
  );
}
