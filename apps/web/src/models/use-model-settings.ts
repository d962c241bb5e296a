import type { UseQueryResult } from '@tanstack/react-query';
import { type ModelSettings, routes, type Tier } from '@trails/contracts';
import { useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';

const DOWNLOAD_POLL_MS = 1000;

/** The workspace's models, followed while they download. */
export function useModelSettings(): UseQueryResult<ModelSettings> {
  return useApi(
    routes.getModelSettings,
    { params: useWorkspace().params },
    { refetchInterval: ({ state }) => state.data?.local.state === 'downloading' && DOWNLOAD_POLL_MS },
  );
}

/** What scores a run that is started now. */
export function currentTier({ defaultTier, tiers }: ModelSettings): Tier {
  return tiers.includes(defaultTier) ? defaultTier : 'keyword';
}
