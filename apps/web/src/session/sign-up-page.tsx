import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { useAction, useApi } from '../api/hooks';
import { Doorway } from './doorway';
import { NewAccountForm } from './new-account-form';
import { useEnter } from './use-enter';

export default function SignUpPage(): ReactNode {
  const options = useApi(routes.getSignInOptions, {}).data;
  const signUp = useAction(routes.signUp, { onSuccess: useEnter(), inlineError: true });
  if (options?.openSignUp === false) return <Navigate to="/sign-in" replace />;
  return (
    <Doorway
      title="Create an account"
      lead="You will be the admin of a new workspace. To join a team’s, ask its admin for an invitation."
    >
      <NewAccountForm action={signUp} onSubmit={(body) => signUp.mutate({ body })} />
    </Doorway>
  );
}
