import { Anchor, Text } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApi } from '../api/hooks';
import { Doorway } from './doorway';
import { SignInForm } from './sign-in-form';
import { SingleSignOnAlert, SingleSignOnButton } from './single-sign-on';
import { useEnter, useNextPage } from './use-enter';

export default function SignInPage(): ReactNode {
  const setup = useApi(routes.getSetup, {});
  const options = useApi(routes.getSignInOptions, {}).data;
  const next = useNextPage();
  const enter = useEnter();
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
      <SingleSignOnAlert />
      <SignInForm onSignedIn={enter} />
      <SingleSignOnButton body={{ next }} />
      <Text size="xs" c="dimmed">
        Forgotten your password? Your workspace’s admin can give you a link to set a new one.{' '}
        {options?.openSignUp && (
          <Anchor component={Link} to="/sign-up" inherit underline="always">
            Create an account
          </Anchor>
        )}
      </Text>
    </Doorway>
  );
}
