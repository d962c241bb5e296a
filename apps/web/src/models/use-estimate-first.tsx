import { useMutation } from '@tanstack/react-query';
import { describeEstimate, routes, type StartRun } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';

type Body = Partial<StartRun>;

export interface EstimateFirst {
  begin: (body: Body) => void;
  isPending: boolean;
  /** Render it: it is the question, while there is one to ask. */
  dialog: ReactNode;
}

/** For a button that starts a run in one click. A run that will cost money shows its estimate and asks first. */
export function useEstimateFirst(start: (body: Body) => void): EstimateFirst {
  const { params } = useCase();
  const {
    mutate,
    isPending,
    data: estimate,
    variables,
    reset,
  } = useMutation({
    mutationFn: (body: Body) => api(routes.estimateRun, { params, body }),
    onSuccess: ({ costUsd }, body) => costUsd === 0 && start(body),
    onError: notifyError,
  });
  const dialog = estimate && estimate.costUsd > 0 && (
    <ConfirmDialog
      title="Pay for this run?"
      submitLabel="Run it"
      onConfirm={() => Promise.resolve(start(variables))}
      onClose={reset}
    >
      {describeEstimate(estimate)}
    </ConfirmDialog>
  );
  return { begin: mutate, isPending, dialog };
}
