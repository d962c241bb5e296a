import type { UseQueryResult } from '@tanstack/react-query';
import { type FragmentJudgement, routes, type RunDetail } from '@trails/contracts';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';

export function useJudgements(run: RunDetail): UseQueryResult<FragmentJudgement[]> {
  return useApi(
    routes.listJudgements,
    { params: { ...useCase().params, runId: run.id } },
    { enabled: run.scoring.byModel > 0, refreshOn: ({ type }) => type === 'documents.erased' },
  );
}
