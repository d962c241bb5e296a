import type { UseQueryResult } from '@tanstack/react-query';
import { routes, type RunDetail, type RunTicks } from '@trails/contracts';
import { useEffect } from 'react';
import { useNavigate } from 'react-router';
import { queryClient, queryKey } from '../api/client';
import { useApi } from '../api/hooks';
import { socket } from '../api/socket';
import { useCase } from '../app/scope';
import { changesEvidence } from '../map/use-case-map';

const QUEUED_POLL_MS = 1000;

/** Adds a streamed batch where it carries on from the ticks at hand. The stored run fills any gap. */
export function withTicks(run: RunDetail, { playback }: RunTicks): RunDetail {
  const known = run.playback?.ticks ?? [];
  const fresh = playback.ticks.filter(({ tick }) => tick > known.length);
  if (fresh.at(0)?.tick !== known.length + 1) return run;
  return { ...run, playback: { ...playback, ticks: [...known, ...fresh] } };
}

/** A run, kept up to date as it goes. */
export function useRun(runId: string): UseQueryResult<RunDetail> {
  const { params } = useCase();
  useEffect(() => {
    const key = queryKey(routes.getRun, { params: { ...params, runId } });
    const onTicks = (batch: RunTicks): void => {
      if (batch.runId === runId)
        queryClient.setQueryData<RunDetail>(key, (run) => run && withTicks(run, batch));
    };
    socket.on('run.ticks', onTicks);
    return () => void socket.off('run.ticks', onTicks);
  }, [params, runId]);
  return useApi(
    routes.getRun,
    { params: { ...params, runId } },
    {
      refreshOn: (event) => event.subjectId === runId || changesEvidence(event),
      // Covers a proxy that lets no websocket through.
      refetchInterval: ({ state }) => state.data?.status === 'queued' && QUEUED_POLL_MS,
    },
  );
}

/** Opens a run that has just been started, and plays it from its first tick. */
export function useWatchRun(): (run: { id: string }) => void {
  const navigate = useNavigate();
  const { path } = useCase();
  return ({ id }) => void navigate(`${path}/runs/${id}`, { state: { watch: true } });
}
