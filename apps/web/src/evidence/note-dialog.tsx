import { SimpleGrid, Textarea, TextInput } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAccount, useCase } from '../app/scope';
import { DateField } from '../ui/date-field';
import { FormDialog } from '../ui/dialogs';
import { useDraft } from '../ui/drafts';
import { nowHere } from '../ui/format';

const BLANK = { title: '', text: '', date: '', source: '' };

export function NoteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { params } = useCase();
  const { name } = useAccount();
  const [note = BLANK, slot] = useDraft<typeof BLANK>('note');
  const setNote = (next: typeof BLANK): void =>
    slot.write(Object.values(next).some(Boolean) ? next : undefined);
  const field = (
    key: keyof typeof note,
  ): { value: string; onChange(event: { currentTarget: { value: string } }): void } => ({
    value: note[key],
    onChange: (event) => setNote({ ...note, [key]: event.currentTarget.value }),
  });
  const submit = async (): Promise<void> => {
    const body = { ...note, date: note.date || nowHere(), source: note.source.trim() || undefined };
    await api(routes.addNote, { params, body });
    slot.write(undefined);
  };
  return (
    <FormDialog
      title="Add a note as evidence"
      submitLabel="Add note"
      size="lg"
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput label="Title" required maxLength={200} data-autofocus {...field('title')} />
      <Textarea
        label="Note"
        description="Write names in full, so that it links to the rest of the case."
        required
        autosize
        minRows={5}
        maxRows={16}
        maxLength={10_000}
        {...field('text')}
      />
      <SimpleGrid cols={2}>
        <DateField label="Date" description="Today, if left empty." {...field('date')} />
        <TextInput
          label="Source"
          description="Who says so."
          placeholder={name}
          maxLength={500}
          {...field('source')}
        />
      </SimpleGrid>
    </FormDialog>
  );
}
