import {
  type ApiSocket,
  type CaseEvent,
  CaseFollower,
  type CaseState,
  routes,
  SOCKET_PATH,
  SOCKET_RENEWAL_MS,
} from '@trails/contracts';
import { useEffect, useState } from 'react';
import { io } from 'socket.io-client';
import { api, queryClient, queryKey, refreshAccount, refreshCase, refreshWorkspace } from './client';

const EVENT_BATCH_MS = 250;
const WORKSPACE_BATCH_MS = 1000;
const RECONNECT_MS = 2000;
const OFFLINE_AFTER_MS = 2500;

export const socket: ApiSocket = io({
  path: SOCKET_PATH,
  transports: ['websocket'],
  autoConnect: false,
  reconnectionDelayMax: RECONNECT_MS,
});

/** Holds the socket open while mounted, and tells whether the server has been out of reach for a while. */
export function useConnection(): { offline: boolean } {
  const [offline, setOffline] = useState(false);
  useEffect(() => {
    let offlineTimer: number | undefined;
    let retryTimer: number | undefined;
    const onConnect = (): void => {
      if (offlineTimer !== undefined) refreshAccount();
      window.clearTimeout(offlineTimer);
      offlineTimer = undefined;
      setOffline(false);
    };
    const onLost = (): void => {
      offlineTimer ??= window.setTimeout(() => setOffline(true), OFFLINE_AFTER_MS);
      if (socket.active) return;
      // The server itself hung up, so access may have changed; socket.io does not retry that.
      refreshAccount();
      retryTimer = window.setTimeout(() => socket.connect(), RECONNECT_MS);
    };
    socket.on('connect', onConnect).on('disconnect', onLost).on('connect_error', onLost).connect();
    return () => {
      socket.off('connect', onConnect).off('disconnect', onLost).off('connect_error', onLost).disconnect();
      window.clearTimeout(offlineTimer);
      window.clearTimeout(retryTimer);
    };
  }, []);
  return { offline };
}

/** One refetch at a time: a burst of events must not keep cancelling the reply that is on its way. */
function inBatches<Item>(refresh: (items: Item[]) => Promise<void>, pauseMs: number): (item: Item) => void {
  const waiting: Item[] = [];
  let flushing = false;
  const flush = async (): Promise<void> => {
    flushing = true;
    while (waiting.length > 0)
      await Promise.all([refresh(waiting.splice(0)), new Promise((resolve) => setTimeout(resolve, pauseMs))]);
    flushing = false;
  };
  return (item) => {
    waiting.push(item);
    if (!flushing) void flush();
  };
}

/** Keeps a workspace's cases, people and roles fresh. Each connection refetches them, so nothing is missed while away. */
export function useWorkspaceEvents(workspaceId: string | undefined): void {
  useEffect(() => {
    if (workspaceId === undefined) return;
    const refresh = inBatches<void>(() => refreshWorkspace(workspaceId), WORKSPACE_BATCH_MS);
    const onChange = (change: { workspaceId: string }): void => {
      if (change.workspaceId === workspaceId) refresh();
    };
    let retryTimer: number | undefined;
    const watch = (): void => {
      window.clearTimeout(retryTimer);
      if (!socket.connected) return;
      socket.emit('workspace.watch', { workspaceId }, ({ ok }) => {
        if (ok) refresh();
        // A refusal may have been a rate limit.
        else if (socket.listeners('connect').includes(watch))
          retryTimer = window.setTimeout(watch, SOCKET_RENEWAL_MS);
      });
    };
    socket.on('connect', watch).on('workspace.changed', onChange);
    watch();
    return () => {
      socket.off('connect', watch).off('workspace.changed', onChange);
      window.clearTimeout(retryTimer);
    };
  }, [workspaceId]);
}

/** Follows a case from the state that was loaded. Each join refetches the case, so nothing is missed while away. */
export function useCaseEvents(workspaceId: string, caseId: string, enabled: boolean): void {
  useEffect(() => {
    if (!enabled) return;
    const params = { workspaceId, caseId };
    const onEvent = inBatches<CaseEvent>((events) => refreshCase(caseId, events), EVENT_BATCH_MS);
    const follower = new CaseFollower({
      socket,
      api,
      params,
      after: queryClient.getQueryData<CaseState>(queryKey(routes.getCase, { params }))?.eventSequence,
      onEvent,
      onJoin: () => void refreshCase(caseId),
    });
    return () => follower.stop();
  }, [workspaceId, caseId, enabled]);
}
