import {
  type ApiSocket,
  type CaseEvent,
  CaseFollower,
  type CaseState,
  routes,
  SOCKET_PATH,
} from '@trails/contracts';
import { useEffect, useState } from 'react';
import { io } from 'socket.io-client';
import { api, queryClient, queryKey, refreshAccount, refreshCase } from './client';

const EVENT_BATCH_MS = 250;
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

/** Follows a case from the state that was loaded. Each join refetches the case, so nothing is missed while away. */
export function useCaseEvents(workspaceId: string, caseId: string, enabled: boolean): void {
  useEffect(() => {
    if (!enabled) return;
    const params = { workspaceId, caseId };
    let waiting: CaseEvent[] = [];
    let flushing = false;
    // One refetch at a time: a burst of events must not keep cancelling the reply that is on its way.
    const flush = async (): Promise<void> => {
      flushing = true;
      while (waiting.length > 0) {
        const events = waiting;
        waiting = [];
        await Promise.all([
          refreshCase(caseId, events),
          new Promise((resolve) => setTimeout(resolve, EVENT_BATCH_MS)),
        ]);
      }
      flushing = false;
    };
    const onEvent = (event: CaseEvent): void => {
      waiting.push(event);
      if (!flushing) void flush();
    };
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
