import { Anchor } from '@mantine/core';
import { routes, type RunRequest } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { useEstimateFirst } from '../models/use-estimate-first';

/** A link, for use within a sentence, that starts a run with this one's request on today's evidence. */
export function RunAgain({
  run,
  children,
  change,
}: RunProps & { children: string; change?: Partial<RunRequest> }): ReactNode {
  const { params, path, canWrite } = useCase();
  const navigate = useNavigate();
  const again = useAction(routes.startRun, { onSuccess: ({ id }) => navigate(`${path}/runs/${id}`) });
  const priced = useEstimateFirst((body) => again.mutate({ params, body }));
  if (!canWrite) return null;
  const body = {
    ...run.request,
    ...change,
    question: undefined,
    hypothesisId: run.hypothesisId,
    scorer: run.scoring.tier,
  };
  return (
    <>
      <Anchor
        component="button"
        inherit
        c="inherit"
        underline="always"
        disabled={again.isPending || priced.isPending}
        onClick={() => priced.begin(body)}
      >
        {children}
      </Anchor>
      {priced.dialog}
    </>
  );
}
