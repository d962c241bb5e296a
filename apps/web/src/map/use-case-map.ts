import type { UseQueryResult } from '@tanstack/react-query';
import { type CaseEvent, type ReplyOf, routes } from '@trails/contracts';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { NO_GRAPH } from './merge-graphs';
import type { MapGraph } from './types';

/** A case up to this size is drawn whole under every run. */
export const SMALL_CASE_FRAGMENTS = 150;

export const changesEvidence = ({ type }: CaseEvent): boolean => type.startsWith('document');

/** The whole graph, where the case has at most `limit` fragments. */
export function useCaseMap(
  limit = SMALL_CASE_FRAGMENTS,
  enabled = true,
): UseQueryResult<ReplyOf<typeof routes.getMap>> {
  return useApi(
    routes.getMap,
    { params: useCase().params, query: { limit } },
    { refreshOn: changesEvidence, enabled },
  );
}

/** What a run is drawn on: all of a small case, and nothing of a large one. Undefined while it loads. */
export function useGround(): MapGraph | undefined {
  const small = useCase().state.fragmentCount <= SMALL_CASE_FRAGMENTS;
  const { data, isError } = useCaseMap(SMALL_CASE_FRAGMENTS, small);
  return small && !isError ? data : NO_GRAPH;
}
