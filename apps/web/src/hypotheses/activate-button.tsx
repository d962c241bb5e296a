import { Button } from '@mantine/core';
import { type Hypothesis, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';

/** Gives a plain question, or an archived hypothesis, a column in the matrix. */
export function ActivateButton({ hypothesis: { id, state } }: { hypothesis: Hypothesis }): ReactNode {
  const { params, canWrite } = useCase();
  const activate = useAction(routes.setHypothesisState, { done: 'It is now among the hypotheses.' });
  if (!canWrite || state === 'active') return null;
  return (
    <Button
      size="compact-xs"
      variant="light"
      flex="none"
      aria-describedby={id}
      loading={activate.isPending}
      onClick={() => activate.mutate({ params: { ...params, hypothesisId: id }, body: { state: 'active' } })}
    >
      {state === 'archived' ? 'Restore' : 'Make it a hypothesis'}
    </Button>
  );
}
