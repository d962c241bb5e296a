import { routes } from '@trails/contracts';
import { api, statusOf } from '../api/client';
import type { DraftSlot } from '../ui/drafts';

type RunParams = { workspaceId: string; caseId: string; runId: string };

export interface ConclusionDraft {
  text: string;
  /** The stored text that it began from. */
  base: string;
  /** A text that was sent and got no reply, and so may be stored. */
  unconfirmed?: string;
}

/** Another tab has saved a conclusion that this one never saw. */
export class ChangedElsewhere extends Error {
  constructor(readonly theirs: string) {
    super('Your conclusion has been changed elsewhere. Choose which text to keep.');
  }
}

let lastCall: Promise<unknown> = Promise.resolve();

/** An older text must never be saved, or read, after a newer one. */
function inOrder<Reply>(call: () => Promise<Reply>): Promise<Reply> {
  const reply = lastCall.then(call, call);
  lastCall = reply;
  return reply;
}

export const readConclusion = (params: RunParams): Promise<{ text: string }> =>
  inOrder(() => api(routes.getConclusion, { params }));

/** Saves the draft, if there is one, and clears it unless more has been typed meanwhile. */
export function saveConclusion(params: RunParams, slot: DraftSlot<ConclusionDraft>): Promise<void> {
  const readStored = async (): Promise<string> => (await api(routes.getConclusion, { params })).text;
  return inOrder(async () => {
    const unconfirmed = slot.read()?.unconfirmed;
    const hasArrived = unconfirmed !== undefined && (await readStored()) === unconfirmed;
    const draft = slot.read();
    if (!draft) return;
    const { text } = draft;
    const base = hasArrived ? unconfirmed : draft.base;
    slot.write({ text, base, unconfirmed: text });
    try {
      await api(routes.saveConclusion, { params, body: { text, replaces: base } });
    } catch (error) {
      const stored = statusOf(error) === 409 ? await readStored() : base;
      throw stored === base ? error : new ChangedElsewhere(stored);
    }
    const typed = slot.read()?.text ?? text;
    slot.write(typed === text ? undefined : { text: typed, base: text });
  });
}
