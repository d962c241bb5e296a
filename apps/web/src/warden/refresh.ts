import type { CaseEvent } from '@trails/contracts';

/** What the Warden does by itself has no socket event, so it is asked for again. */
export const POLL_MS = 5000;

/** A preview is read afresh each time that its dialog opens. */
export const FRESH = { staleTime: 0, gcTime: 0 };

export const ON_COMMONS_CHANGE = { refreshOn: ({ type }: CaseEvent): boolean => type === 'commons.changed' };
