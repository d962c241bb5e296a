import { Alert, Anchor } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useAction, useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { useEstimateFirst } from '../models/use-estimate-first';
import { count } from '../ui/format';
import { ON_COMMONS_CHANGE } from './refresh';

export function RevertedNotice({ run }: RunProps): ReactNode {
  const { params, path, canWrite } = useCase();
  const navigate = useNavigate();
  const reverted = useApi(
    routes.getRevertedSources,
    { params: { ...params, runId: run.id } },
    ON_COMMONS_CHANGE,
  ).data;
  const again = useAction(routes.startRun, { onSuccess: ({ id }) => navigate(`${path}/runs/${id}`) });
  const priced = useEstimateFirst((body) => again.mutate({ params, body }));
  if (!reverted?.contributions) return null;
  const body = {
    ...run.request,
    question: undefined,
    hypothesisId: run.hypothesisId,
    scorer: run.scoring?.tier,
  };
  return (
    <Alert color="red" p="xs" role="note">
      This run stood on {count(reverted.contributions, 'contribution')} by{' '}
      {new Intl.ListFormat('en-GB').format(reverted.contributors)}, since reverted.{' '}
      {canWrite && (
        <Anchor
          component="button"
          inherit
          c="inherit"
          underline="always"
          disabled={again.isPending || priced.isPending}
          onClick={() => priced.begin(body)}
        >
          Run it again without them
        </Anchor>
      )}
      {priced.dialog}
    </Alert>
  );
}
