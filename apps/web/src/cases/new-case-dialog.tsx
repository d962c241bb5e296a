import { Textarea, TextInput } from '@mantine/core';
import { type Case, IDEMPOTENCY_HEADER, randomKey, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useWorkspace } from '../app/scope';
import { FormDialog } from '../ui/dialogs';
import { useDraft } from '../ui/drafts';

const BLANK = { title: '', description: '', idempotencyKey: '' };

export function NewCaseDialog({
  onCreated,
  onClose,
}: {
  onCreated: (created: Case) => void;
  onClose: () => void;
}): ReactNode {
  const { params } = useWorkspace();
  const [{ idempotencyKey, ...body } = BLANK, slot] = useDraft<typeof BLANK>('new-case');
  // Every try with the same words carries the same key, so a second click or a lost reply makes no second case.
  const change = (fields: Partial<typeof body>): void => {
    const next = { ...body, ...fields, idempotencyKey: randomKey() };
    slot.write(next.title || next.description ? next : undefined);
  };
  const create = async (): Promise<void> => {
    const created = await api(routes.createCase, {
      params,
      body,
      headers: { [IDEMPOTENCY_HEADER]: idempotencyKey },
    });
    slot.write(undefined);
    onCreated(created);
  };
  return (
    <FormDialog title="New case" submitLabel="Create case" onSubmit={create} onClose={onClose}>
      <TextInput
        label="Title"
        required
        maxLength={200}
        data-autofocus
        value={body.title}
        onChange={(event) => change({ title: event.currentTarget.value })}
      />
      <Textarea
        label="Description"
        description="Optional. The workspace’s admins and reviewers can see the title and description."
        autosize
        minRows={2}
        maxLength={5000}
        value={body.description}
        onChange={(event) => change({ description: event.currentTarget.value })}
      />
    </FormDialog>
  );
}
