import { notifications } from '@mantine/notifications';
import { type Editor, useEditor } from '@tiptap/react';
import { type ReportContent, routes, type StoredReport } from '@trails/contracts';
import { useEffect, useMemo, useRef, useState } from 'react';
import { queryClient, queryKey } from '../api/client';
import { socket } from '../api/socket';
import { type CaseScope, useAccount, useCase } from '../app/scope';
import { type DraftSlot, useDraft } from '../ui/drafts';
import { contentOf, FROM_SERVER, showContent } from './editor/content';
import { editorOptions } from './editor/extensions';
import { type ReportDraft, ReportSync } from './report-sync';

const syncs = new Map<string, ReportSync>();

function syncFor(accountId: string, params: CaseScope['params'], slot: DraftSlot<ReportDraft>): ReportSync {
  const key = `${accountId}/${params.caseId}`;
  const sync = syncs.get(key) ?? new ReportSync(params, slot);
  syncs.set(key, sync);
  return sync;
}

export interface OpenReport {
  editor: Editor;
  /** The latest that the server is known to have. */
  saved: StoredReport;
  isSaved: boolean;
  /** Why the last save failed. */
  error: Error | null;
  save: () => Promise<void>;
  restore: (content: ReportContent) => void;
}

function useSavesOfOthers(shown: { current: StoredReport }): void {
  const { params } = useCase();
  useEffect(() => {
    const onSaved = ({ caseId, revision }: { caseId: string; revision: number }): void => {
      if (caseId === params.caseId && revision > shown.current.revision)
        void queryClient.invalidateQueries({ queryKey: queryKey(routes.getReport, { params }), exact: true });
    };
    socket.on('report.saved', onSaved);
    return () => void socket.off('report.saved', onSaved);
  }, [params, shown]);
}

/** The report in an editor: saved as it is typed, merged with what others save, and kept as a draft meanwhile. */
export function useReport(latest: StoredReport): OpenReport {
  const { params, canWrite } = useCase();
  const { id: accountId } = useAccount();
  const [draft, slot] = useDraft<ReportDraft>('report');
  const sync = useMemo(() => syncFor(accountId, params, slot), [accountId, params, slot]);
  const [opening] = useState(draft ?? { base: latest, content: latest.content });
  const [saved, setSaved] = useState(opening.base);
  const [error, setError] = useState<Error | null>(null);
  const shown = useRef(opening.base);
  const [options] = useState(() => editorOptions('The report'));
  const editor = useEditor({
    ...options,
    content: opening.content,
    editable: canWrite,
    onUpdate: ({ editor: { state }, transaction }) => {
      if (!transaction.getMeta(FROM_SERVER)) sync.type(shown.current, contentOf(state.doc));
    },
  });

  useEffect(() => {
    const show = (base: StoredReport, content: ReportContent): void => {
      shown.current = base;
      setSaved(base);
      if (editor.isDestroyed || !showContent(editor, content, FROM_SERVER).hasNewClash) return;
      const message =
        'Both wordings are kept, with a red line between them. Choose one, and remove the line.';
      notifications.show({
        color: 'red',
        title: 'Two people changed the same words',
        message,
        autoClose: 12_000,
      });
    };
    sync.attach({ show, setError });
    const waiting = slot.read();
    if (waiting) show(waiting.base, waiting.content);
    return () => sync.attach(undefined);
  }, [sync, slot, editor]);
  useEffect(() => {
    editor.setEditable(canWrite, false);
    if (canWrite) sync.saveSoon();
  }, [editor, sync, canWrite]);
  const isSending = draft?.sent !== undefined;
  useEffect(() => sync.receive(latest, shown.current), [sync, latest, isSending]);
  useSavesOfOthers(shown);

  return {
    editor,
    saved,
    isSaved: draft === undefined,
    error,
    save: () => sync.save(),
    restore(content) {
      showContent(editor, content);
      sync.type(shown.current, content, true);
    },
  };
}
