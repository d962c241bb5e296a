import { routes } from '@trails/contracts';
import { useEffect } from 'react';
import { api } from '../api/client';
import { useCase } from '../app/scope';

/** Takes a fragment that an analyst has opened off the list of unread ones. */
export function useReading(fragmentId: string | null): void {
  const { params, canWrite } = useCase();
  useEffect(() => {
    if (fragmentId === null || !canWrite) return;
    // If this is lost the fragment only stays unread, which is the safe side to err on.
    api(routes.recordReading, { params, body: { fragmentIds: [fragmentId] } }).catch(() => undefined);
  }, [params, canWrite, fragmentId]);
}
