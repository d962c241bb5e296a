import { routes, type Run } from '@trails/contracts';
import { useNavigate } from 'react-router';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { useUrlState } from '../ui/use-url-state';

interface WhatIf {
  isPending: boolean;
  without: (evidence: { fragmentId: string } | { documentId: string } | { source: string }) => void;
}

/** Re-runs without some evidence, and opens the two runs side by side. */
export function useWhatIf(runId: string): WhatIf {
  const scope = useCase();
  const navigate = useNavigate();
  const params = { ...scope.params, runId };
  const [rank] = useUrlState('corridor');
  const search = new URLSearchParams(rank ? { corridor: rank } : {}).toString();
  const onSuccess = ({ id }: Run): void =>
    void navigate({ pathname: `${scope.path}/runs/${runId}/compare/${id}`, search });
  const fragment = useAction(routes.startWhatIf, { onSuccess });
  const source = useAction(routes.suppressSource, { onSuccess });
  return {
    isPending: fragment.isPending || source.isPending,
    without: (evidence) =>
      'fragmentId' in evidence
        ? fragment.mutate({ params, body: { suppressed: [evidence.fragmentId] } })
        : source.mutate({ params, body: evidence }),
  };
}
