import { Anchor, Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type Account, type InvitationPreview, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { api, messageOf } from '../api/client';
import { useAction, useApi } from '../api/hooks';
import { ErrorAlert, Loading } from '../ui/states';
import { Doorway } from './doorway';
import { rememberWorkspace } from './last-workspace';
import { NewAccountForm } from './new-account-form';
import { SignInForm } from './sign-in-form';
import { SingleSignOnButton } from './single-sign-on';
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
  const token = useLocation().hash.slice(1) || 'missing';
  const { data: invitation, error } = useQuery({
    queryKey: [routes.previewInvitation.path, token],
    queryFn: () => api(routes.previewInvitation, { body: { token } }),
    staleTime: 'static',
  });
  if (invitation) {
    return (
      <Doorway
        title={`Join ${invitation.workspaceName}`}
        lead={`${invitation.email} is invited as ${ROLES[invitation.role]}.`}
      >
        <WaysToAccept token={token} invitation={invitation} />
      </Doorway>
    );
  }
  if (!error) return <Loading />;
  return (
    <Doorway title="This link does not work" lead={messageOf(error)}>
      <Anchor component={Link} to="/">
        Go to your cases
      </Anchor>
    </Doorway>
  );
}
