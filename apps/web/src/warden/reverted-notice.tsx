import { Alert } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { RunAgain } from '../runs/run-again';
import { count } from '../ui/format';
import { ON_COMMONS_CHANGE } from './refresh';

export function RevertedNotice({ run }: RunProps): ReactNode {
  const { params } = useCase();
  const reverted = useApi(
    routes.getRevertedSources,
    { params: { ...params, runId: run.id } },
    ON_COMMONS_CHANGE,
  ).data;
  if (!reverted?.contributions) return null;
  return (
    <Alert color="red" p="xs" role="note">
      This run stood on {count(reverted.contributions, 'contribution')} by{' '}
      {new Intl.ListFormat('en-GB').format(reverted.contributors)}, since reverted.{' '}
      <RunAgain run={run}>Run it again without them</RunAgain>
    </Alert>
  );
}
