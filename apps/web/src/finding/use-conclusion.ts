import { useDebouncedCallback, useWindowEvent } from '@mantine/hooks';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { routes, type RunDetail } from '@trails/contracts';
import { useRef, useState } from 'react';
import { api } from '../api/client';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';

const SAVE_AFTER_MS = 800;

let lastCall: Promise<unknown> = Promise.resolve();

/** An older text must never be saved, or read, after a newer one. */
function inOrder<Reply>(call: () => Promise<Reply>): Promise<Reply> {
  const reply = lastCall.then(call, call);
  lastCall = reply;
  return reply;
}

/** Read afresh at each opening, so that a stale copy never overwrites what another tab saved. */
export function useStoredConclusion({ id: runId }: RunDetail): UseQueryResult<{ text: string }> {
  const params = { ...useCase().params, runId };
  return useQuery({
    queryKey: ['conclusion', runId],
    queryFn: () => inOrder(() => api(routes.getConclusion, { params })),
    staleTime: 'static',
    gcTime: 0,
  });
}

interface Conclusion {
  text: string;
  isSaved: boolean;
  change: (text: string) => void;
  saveNow: () => Promise<void>;
}

/** A conclusion that is saved as it is typed. */
export function useConclusion(run: RunDetail, stored: string): Conclusion {
  const params = { ...useCase().params, runId: run.id };
  const [text, setText] = useState(stored);
  const [savedText, setSavedText] = useState(stored);
  const sentText = useRef(stored);
  const save = async (value: string): Promise<void> => {
    sentText.current = value;
    await inOrder(() => api(routes.saveConclusion, { params, body: { text: value } }));
    setSavedText(value);
  };
  const saveSoon = useDebouncedCallback((value: string) => void save(value).catch(notifyError), {
    delay: SAVE_AFTER_MS,
    flushOnUnmount: true,
  });
  useWindowEvent('beforeunload', (event) => text !== savedText && event.preventDefault());
  return {
    text,
    isSaved: text === savedText,
    change(value) {
      setText(value);
      saveSoon(value);
    },
    async saveNow() {
      saveSoon.cancel();
      // A save that is still on its way may hold a text that has since been taken back.
      if (text !== savedText || text !== sentText.current) await save(text);
    },
  };
}
