import { Button } from '@mantine/core';
import { routes, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { refreshCase } from '../api/client';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';

/** Step, finish and cancel, for a run that has not ended. */
export function RunControls({ run }: { run: RunDetail }): ReactNode {
  const scope = useCase();
  const params = { ...scope.params, runId: run.id };
  const options = { onSuccess: () => refreshCase(params.caseId) };
  const step = useAction(routes.stepRun, options);
  const finish = useAction(routes.finishRun, options);
  const cancel = useAction(routes.cancelRun, options);
  if (!scope.canWrite || run.archived || !['queued', 'paused'].includes(run.status)) return null;
  const busy = run.status === 'queued' || step.isPending || finish.isPending;
  return (
    <>
      <Button size="xs" disabled={busy} onClick={() => step.mutate({ params, body: { ticks: 1 } })}>
        Step
      </Button>
      <Button size="xs" variant="default" disabled={busy} onClick={() => finish.mutate({ params })}>
        Run to the end
      </Button>
      <Button
        size="xs"
        variant="default"
        loading={cancel.isPending}
        onClick={() => cancel.mutate({ params })}
      >
        Cancel run
      </Button>
    </>
  );
}

export function FirstStep({ run }: { run: RunDetail }): ReactNode {
  const { params, canWrite } = useCase();
  const step = useAction(routes.stepRun, { onSuccess: () => refreshCase(params.caseId) });
  if (!canWrite || run.status !== 'paused') return null;
  return (
    <Button
      loading={step.isPending}
      onClick={() => step.mutate({ params: { ...params, runId: run.id }, body: { ticks: 1 } })}
    >
      Send them out
    </Button>
  );
}
