import { Alert, Button } from '@mantine/core';
import { type Account, type InvitationPreview, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction, useApi } from '../api/hooks';
import { ErrorAlert, Loading } from '../ui/states';
import { Doorway } from './doorway';
import { rememberWorkspace } from './last-workspace';
import { NewAccountForm } from './new-account-form';
import { OneTimeLink } from './one-time-link';
import { SignInForm } from './sign-in-form';
import { SingleSignOnAlert, SingleSignOnButton } from './single-sign-on';
import { useEnter } from './use-enter';

const ROLES = { admin: 'an admin', reviewer: 'a reviewer', member: 'a member' };

function WaysToAccept({ token, invitation }: { token: string; invitation: InvitationPreview }): ReactNode {
  const { workspaceId, email, hasAccount } = invitation;
  const current = useApi(routes.getAccount, {});
  const enter = useEnter();
  const arrive = (account: Account): void => {
    rememberWorkspace(workspaceId);
    enter(account);
  };
  const accept = useAction(routes.acceptInvitation, { onSuccess: arrive, inlineError: true });
  const signUp = useAction(routes.signUpByInvitation, { onSuccess: arrive, inlineError: true });
  const join = (): void => accept.mutate({ body: { token } });
  if (!current.isFetched) return <Loading />;
  if (current.data?.email === email) {
    return (
      <>
        <ErrorAlert error={accept.error} />
        <Button loading={accept.isPending} onClick={join}>
          Accept the invitation
        </Button>
      </>
    );
  }
  return (
    <>
      {current.data && (
        <Alert color="amber" p="sm" role="note">
          You are signed in as {current.data.email}, which is not the invited address. Going on here signs
          this browser in as {email}.
        </Alert>
      )}
      <ErrorAlert error={accept.error} />
      {hasAccount ? (
        <SignInForm email={email} onSignedIn={join} />
      ) : (
        <NewAccountForm
          invitedEmail={email}
          action={signUp}
          onSubmit={({ name, password }) => signUp.mutate({ body: { token, name, password } })}
        />
      )}
      <SingleSignOnButton body={{ invitation: token, next: `/w/${workspaceId}` }} />
    </>
  );
}

export default function InvitationPage(): ReactNode {
  return (
    <OneTimeLink kind="invitation" preview={(token) => api(routes.previewInvitation, { body: { token } })}>
      {(token, invitation) => (
        <Doorway
          title={`Join ${invitation.workspaceName}`}
          lead={`${invitation.email} is invited as ${ROLES[invitation.role]}.`}
        >
          <SingleSignOnAlert />
          <WaysToAccept token={token} invitation={invitation} />
        </Doorway>
      )}
    </OneTimeLink>
  );
}
