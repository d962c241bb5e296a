import { Alert, Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { CASEBOOK_LIMITS, type CasebookEntry, routes } from '@trails/contracts';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, refreshCase } from '../api/client';
import { useCase } from '../app/scope';
import { type DraftSlot, useDraft } from '../ui/drafts';
import { ErrorAlert } from '../ui/states';

interface NoteDraft {
  text: string;
  /** The note as it stood when the typing began. */
  replaces: string;
}

/** Named by what the entry holds, so that it outlasts the entry's being saved, or removed and saved again. */
export function useNoteDraft({
  fragment,
  quote,
}: CasebookEntry): [NoteDraft | undefined, DraftSlot<NoteDraft>] {
  return useDraft(`casebook-note/${fragment.id}/${quote?.text ?? ''}`);
}

/** An entry's note, which is a field for as long as there is a draft of it. */
export function EntryNote({ entry }: { entry: CasebookEntry }): ReactNode {
  const { params, canWrite } = useCase();
  const [draft, slot] = useNoteDraft(entry);
  const save = useMutation({
    mutationFn: async (note: NoteDraft) => {
      try {
        const { id } = entry.isSaved
          ? entry
          : await api(routes.saveToCasebook, { params, body: { fragmentId: entry.fragment.id } });
        await api(routes.editCasebookEntry, { params: { ...params, entryId: id }, body: { note } });
      } finally {
        await refreshCase(params.caseId);
      }
      slot.write(undefined);
    },
  });
  const note = entry.note && (
    <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      <b>Note:</b> {entry.note}
    </Text>
  );
  if (!draft) return note;
  const isOvertaken = ![draft.replaces, draft.text.trim()].includes(entry.note);
  return (
    <Stack gap={6}>
      {isOvertaken && (
        <Alert color="amber" p="xs" title="This note has changed since you began" role="status">
          {note || 'It has been cleared.'}
        </Alert>
      )}
      <Textarea
        aria-label="Note"
        placeholder="Why this matters"
        autosize
        minRows={2}
        autoFocus={draft.text === draft.replaces}
        maxLength={CASEBOOK_LIMITS.noteChars}
        readOnly={save.isPending}
        value={draft.text}
        onChange={(event) => slot.write({ ...draft, text: event.currentTarget.value })}
      />
      <ErrorAlert error={save.error} />
      <Group gap="xs">
        <Button
          size="xs"
          disabled={!canWrite}
          loading={save.isPending}
          onClick={() => save.mutate({ text: draft.text, replaces: entry.note })}
        >
          {isOvertaken ? 'Replace it with mine' : 'Save note'}
        </Button>
        <Button size="xs" variant="default" onClick={() => slot.write(undefined)}>
          Discard
        </Button>
      </Group>
    </Stack>
  );
}
