import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { RunDetail } from '@trails/contracts';
import { useEffect, useMemo, useState } from 'react';
import { statusOf } from '../api/client';
import { useCase } from '../app/scope';
import { useDraft } from '../ui/drafts';
import { ChangedElsewhere, type ConclusionDraft, readConclusion, saveConclusion } from './save-conclusion';

const SAVE_AFTER_MS = 800;
const RETRY_AFTER_MS = 3000;

/** Read afresh at each opening, so that it starts from what another tab has saved. */
export function useStoredConclusion({ id: runId }: RunDetail): UseQueryResult<{ text: string }> {
  const params = { ...useCase().params, runId };
  return useQuery({
    queryKey: ['conclusion', runId],
    queryFn: () => readConclusion(params),
    staleTime: 'static',
    gcTime: 0,
  });
}

export interface Conclusion {
  text: string;
  isSaved: boolean;
  /** Why the last save failed. */
  error: Error | null;
  change: (text: string) => void;
  /** Settles a clash with what was saved elsewhere. */
  replace: (theirs: string, text: string) => void;
  saveNow: () => Promise<void>;
}

const mayPass = (error: Error): boolean =>
  !(error instanceof ChangedElsewhere) && (statusOf(error) === 429 || (statusOf(error) ?? 500) >= 500);

/** A conclusion that is saved as it is typed, and kept as a draft until the server has it. */
export function useConclusion({ id: runId }: RunDetail, stored: string): Conclusion {
  const {
    params: { workspaceId, caseId },
    canWrite,
  } = useCase();
  const params = useMemo(() => ({ workspaceId, caseId, runId }), [workspaceId, caseId, runId]);
  const [draft, slot] = useDraft<ConclusionDraft>(`conclusion/${runId}`);
  const [text, setText] = useState(draft?.text ?? stored);
  const [error, setError] = useState<Error | null>(null);
  const { mutate, mutateAsync } = useMutation({
    mutationFn: () => saveConclusion(params, slot),
    onSettled: (_, failure) => setError(failure),
  });
  const isWaiting = draft !== undefined && canWrite;
  useEffect(() => {
    const timer = isWaiting ? setTimeout(mutate, SAVE_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [text, isWaiting, mutate]);
  useEffect(() => {
    const timer = error && mayPass(error) ? setTimeout(mutate, RETRY_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [error, mutate]);
  // If this last try fails too, the draft waits for the form's next opening.
  useEffect(() => () => void saveConclusion(params, slot).catch(() => undefined), [params, slot]);
  return {
    text,
    isSaved: draft === undefined,
    error,
    change(value) {
      slot.write({ base: text, ...slot.read(), text: value });
      setText(value);
    },
    replace(theirs, value) {
      slot.write({ base: theirs, text: value });
      setText(value);
      mutate();
    },
    saveNow: mutateAsync,
  };
}
