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
  const { params, state } = useCase();
  const {
    mutate,
    isPending,
    data: price,
    variables,
    reset,
  } = useMutation({
    async mutationFn({ scorer, hypothesisId, question, framings, start: picked, scope }: Body) {
      const { defaultTier, llmModel } = await api(routes.getModelSettings, { params });
      if (llmModel === null || (scorer ?? defaultTier) !== 'llm') return null;
      const saved = state.hypotheses.find(({ id }) => id === hypothesisId);
      const body = {
        question: question ?? saved?.text ?? '',
        framings: framings ?? (saved?.framings.length ? saved.framings : undefined),
        start: picked,
        scope,
      };
      const estimate = await api(routes.estimateRun, { params, body });
      return estimate.costUsd > 0 ? describeEstimate(estimate, llmModel) : null;
    },
    onSuccess: (asked, body) => asked ?? start(body),
    onError: notifyError,
  });
  const dialog = price && (
    <ConfirmDialog
      title="Pay for this run?"
      submitLabel="Run it"
      onConfirm={() => Promise.resolve(start(variables))}
      onClose={reset}
    >
      {price}
    </ConfirmDialog>
  );
  return { begin: mutate, isPending, dialog };
}
