import { routes } from '@trails/contracts';
import { useEffect } from 'react';
import { api } from '../api/client';

/** A smaller case is read while its page loads. */
const LARGE_CASE_FRAGMENTS = 30_000;
/** What the analyst came for goes first. */
const DELAY_MS = 3000;

/** Has the server read a large case's times and messages before the Timeline is opened. It keeps them by document. */
export function useReadAhead(
  params: { workspaceId: string; caseId: string },
  fragmentCount = 0,
  pendingCount = 0,
): void {
  const isDue = fragmentCount >= LARGE_CASE_FRAGMENTS && pendingCount === 0;
  useEffect(() => {
    if (!isDue) return undefined;
    // A failure shows when the page itself asks.
    const request = { params, query: { limit: 1 } };
    const read = (): void =>
      void api(routes.getChronology, request)
        .then(() => api(routes.listThreads, request))
        .catch(() => undefined);
    const timer = setTimeout(read, DELAY_MS);
    return () => clearTimeout(timer);
  }, [params, isDue]);
}
