import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import {
  nodesIn,
  partKey,
  type ReportCheck,
  type ReportContent,
  restsOnEvidence,
  routes,
} from '@trails/contracts';
import { useMemo } from 'react';
import { queryKey } from '../api/client';
import { readOptions } from '../api/hooks';
import { useCase } from '../app/scope';

/** The numbers and flags of a saved report. They are asked for again when its evidence changes, not its prose. */
export function useCheck(saved: ReportContent, version?: number): UseQueryResult<ReportCheck> {
  const request = { params: useCase().params, query: { version } };
  const outline = useMemo(
    () => [...nodesIn(saved)].filter((node) => restsOnEvidence(node) || node.type === 'clash').map(partKey),
    [saved],
  );
  return useQuery({
    ...readOptions(routes.checkReport, request, { refreshOn: ({ type }) => type !== 'report.edited' }),
    queryKey: [...queryKey(routes.checkReport, request), outline],
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
}
