import { useWindowEvent } from '@mantine/hooks';
import { use, useMemo, useSyncExternalStore } from 'react';
import { CaseContext, useAccount, useWorkspace } from '../app/scope';

const PREFIX = 'draft/';
const listeners = new Set<() => void>();
/** As JSON. It still serves where the browser's storage is full or forbidden. */
const drafts = new Map<string, string>();

function inStorage(work: (storage: Storage) => void): void {
  try {
    work(sessionStorage);
  } catch {
    // The draft then lasts until the page is loaded again.
  }
}

inStorage((storage) => {
  for (const [key, json] of Object.entries<string>(storage))
    if (key.startsWith(PREFIX)) drafts.set(key, json);
});

function store(key: string, json: string | undefined): void {
  if (json === undefined) drafts.delete(key);
  else drafts.set(key, json);
  inStorage((storage) => (json === undefined ? storage.removeItem(key) : storage.setItem(key, json)));
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Works after its component has gone, so that a late reply can still clear what it has saved. */
export interface DraftSlot<Draft> {
  read: () => Draft | undefined;
  write: (draft: Draft | undefined) => void;
}

/**
 * What a person has typed in a case or a workspace and the server does not have yet. It belongs to the browser's tab, so it
 * outlasts a change of page, a reload and an expired sign-in, and no other tab writes over it.
 */
export function useDraft<Draft>(name: string): [Draft | undefined, DraftSlot<Draft>] {
  const { workspace } = useWorkspace();
  const key = `${PREFIX}${useAccount().id}/${use(CaseContext)?.params.caseId ?? workspace.id}/${name}`;
  const json = useSyncExternalStore(subscribe, () => drafts.get(key));
  useWindowEvent('beforeunload', (event) => drafts.has(key) && event.preventDefault());
  const slot = useMemo<DraftSlot<Draft>>(
    () => ({
      read: () => parse<Draft>(drafts.get(key)),
      write: (draft) => store(key, JSON.stringify(draft)),
    }),
    [key],
  );
  return [useMemo(() => parse<Draft>(json), [json]), slot];
}

function parse<Draft>(json: string | undefined): Draft | undefined {
  return json === undefined ? undefined : (JSON.parse(json) as Draft);
}

/** Signing out leaves nothing of a case in the browser. */
export function discardDrafts(): void {
  for (const key of [...drafts.keys()]) store(key, undefined);
}
