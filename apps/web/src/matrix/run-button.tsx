import { Button } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { useEstimateFirst } from '../models/use-estimate-first';

interface RunButtonProps {
  hypothesisId: string;
  children: string;
  'aria-label'?: string;
}

/** Runs a hypothesis on all the evidence, and stays on the page. */
export function RunButton({ hypothesisId, ...button }: RunButtonProps): ReactNode {
  const { params, canWrite } = useCase();
  const run = useAction(routes.startRun);
  const priced = useEstimateFirst((body) => run.mutate({ params, body }));
  return (
    <>
      <Button
        size="compact-xs"
        disabled={!canWrite}
        loading={run.isPending || priced.isPending}
        onClick={() => priced.begin({ hypothesisId })}
        {...button}
      />
      {priced.dialog}
    </>
  );
}
