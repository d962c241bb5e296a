import { Button, Divider } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import { type RequestOf, routes, type SingleSignOnProblem, singleSignOnProblems } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, useApi } from '../api/hooks';
import { ErrorAlert } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';

export const leaveFor = ({ url }: { url: string }): void => location.assign(url);

/** Shows nothing on a server without single sign-on. */
export function SingleSignOnButton({ body }: RequestOf<typeof routes.startSingleSignOn>): ReactNode {
  const provider = useApi(routes.getSignInOptions, {}).data?.singleSignOn;
  const start = useAction(routes.startSingleSignOn, { onSuccess: leaveFor });
  if (!provider) return null;
  return (
    <>
      <Divider label="or" />
      <Button
        variant="default"
        leftSection={<IconKey size={16} />}
        loading={start.isPending}
        onClick={() => start.mutate({ body })}
      >
        Continue with {provider}
      </Button>
    </>
  );
}

/** The address holds a code, never the words, so that no link can make this page say what it likes. */
export function SingleSignOnAlert(): ReactNode {
  const [problem] = useUrlState('problem');
  if (!problem || !Object.hasOwn(singleSignOnProblems, problem)) return null;
  return <ErrorAlert error={new Error(singleSignOnProblems[problem as SingleSignOnProblem])} />;
}
