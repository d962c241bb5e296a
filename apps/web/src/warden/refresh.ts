import type { CaseEvent } from '@trails/contracts';

/** Workspace pages get no socket events, so what may change by itself is asked for again. */
export const POLL_MS = 5000;

/** A preview is read afresh each time that its dialog opens. */
export const FRESH = { staleTime: 0, gcTime: 0 };

export const ON_COMMONS_CHANGE = { refreshOn: ({ type }: CaseEvent): boolean => type === 'commons.changed' };
