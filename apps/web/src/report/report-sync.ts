import {
  IDEMPOTENCY_HEADER,
  randomKey,
  type ReportContent,
  routes,
  type StoredReport,
} from '@trails/contracts';
import { api, refreshAccount, statusOf } from '../api/client';
import type { CaseScope } from '../app/scope';
import type { DraftSlot } from '../ui/drafts';
import { mergeReports } from './merge/merge';

const SAVE_AFTER_MS = 800;
const RETRY_AFTER_MS = 3000;
/** A request that hangs must not hold up every later save. */
const PATIENCE_MS = 60_000;
const STALE = 412;

export interface ReportDraft {
  /** What the server had when this began. */
  base: StoredReport;
  content: ReportContent;
  startsVersion?: boolean;
  /** A save that has had no reply. It is sent again as it was, since it may have arrived. */
  sent?: { key: string; content: ReportContent; startsVersion?: boolean };
}

/** The open editor. */
export interface SyncView {
  /** Called in the same turn as the draft changes, so that no keystroke can fall between the two. */
  show(base: StoredReport, content: ReportContent): void;
  setError(error: Error | null): void;
}

export const sameContent = (left: ReportContent, right: ReportContent): boolean =>
  JSON.stringify(left) === JSON.stringify(right);

/**
 * Brings one case's draft and its stored report together. It outlives the page, so a save that failed is still
 * tried again. All that was typed is in the draft, so signing out leaves none of it here.
 */
export class ReportSync {
  private view?: SyncView;
  private timer?: number;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly params: CaseScope['params'],
    private readonly slot: DraftSlot<ReportDraft>,
  ) {}

  attach(view: SyncView | undefined): void {
    this.view = view;
  }

  /** Notes a change in the editor, which shows `base` if there is no draft. */
  type(base: StoredReport, content: ReportContent, startsVersion = false): void {
    this.keep({ base, ...this.slot.read(), content, ...(startsVersion && { startsVersion }) });
    this.saveSoon(SAVE_AFTER_MS);
  }

  /** Takes in what others have saved. */
  receive(latest: StoredReport, shown: StoredReport): void {
    const draft = this.slot.read();
    // It may hold the save that is on its way, which would then be merged in twice.
    if (draft?.sent || latest.revision <= (draft?.base ?? shown).revision) return;
    if (draft) this.rebase(draft, latest);
    else this.view?.show(latest, latest.content);
  }

  /** Resolves when the server has all that was typed. */
  save(): Promise<void> {
    const saveAll = async (): Promise<void> => {
      while (this.slot.read()) await this.send();
    };
    return this.inOrder(saveAll);
  }

  saveSoon(delayMs = 0): void {
    this.timer ??= window.setTimeout(() => {
      this.timer = undefined;
      this.inOrder(() => this.send()).catch(() => undefined);
    }, delayMs);
  }

  private inOrder(work: () => Promise<void>): Promise<void> {
    const done = this.last.then(work);
    this.last = done.then(
      () => {
        this.view?.setError(null);
        if (this.slot.read()) this.saveSoon(SAVE_AFTER_MS * Math.random());
      },
      (error: Error) => {
        const status = statusOf(error) ?? 500;
        this.view?.setError(error);
        if (status === 401) refreshAccount();
        if (status === 429 || status >= 500) this.saveSoon(RETRY_AFTER_MS);
      },
    );
    return done;
  }

  private async send(): Promise<void> {
    const draft = this.slot.read();
    if (!draft) return;
    const { base, sent = { key: randomKey(), content: draft.content, startsVersion: draft.startsVersion } } =
      draft;
    this.slot.write({ ...draft, sent });
    const { params } = this;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    try {
      const { revision } = await api(routes.saveReport, {
        params,
        body: { content: sent.content, replaces: base.revision, startsVersion: sent.startsVersion },
        headers: { [IDEMPOTENCY_HEADER]: sent.key },
        signal,
      });
      this.settle((now) => {
        const saved = { revision, content: sent.content };
        this.keep({
          base: saved,
          content: now.content,
          startsVersion: now.startsVersion && !sent.startsVersion,
        });
        this.view?.show(saved, now.content);
      });
    } catch (error) {
      // A save that was too large or ill-formed did not arrive, and a later one may be neither.
      if ([400, 413].includes(statusOf(error) ?? 0)) this.settle((now) => this.keep(now));
      if (statusOf(error) !== STALE) throw error;
      const latest = await api(routes.getReport, { params, signal });
      this.settle((now) => this.rebase(now, latest));
    }
  }

  /** The draft is gone if its person has signed out meanwhile. */
  private settle(work: (draft: ReportDraft) => void): void {
    const draft = this.slot.read();
    if (draft) work({ ...draft, sent: undefined });
  }

  private rebase(draft: ReportDraft, latest: StoredReport): void {
    const content = mergeReports({ base: draft.base.content, mine: draft.content, theirs: latest.content });
    this.keep({ ...draft, base: latest, content });
    this.view?.show(latest, content);
  }

  private keep(draft: ReportDraft): void {
    this.slot.write(!draft.sent && sameContent(draft.content, draft.base.content) ? undefined : draft);
  }
}
