import { Text, Textarea } from '@mantine/core';
import { type ChronologyEvent, describeWhen, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useCase } from '../app/scope';
import { FragmentSelect } from '../evidence/fragment-select';
import { FormDialog } from '../ui/dialogs';
import { useDraft } from '../ui/drafts';
import { toDraft, toWhen, type WhenDraft, WhenFields } from './when-fields';

function Description({
  isNeeded,
  value,
  onChange,
}: {
  isNeeded: boolean;
  value: string;
  onChange: (text: string) => void;
}): ReactNode {
  return (
    <Textarea
      label="What happened"
      required={isNeeded}
      autosize
      minRows={2}
      maxLength={2000}
      data-autofocus
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

export const isAdded = ({ basis, foundWhen }: ChronologyEvent): boolean => basis === 'analyst' && !foundWhen;

const BLANK = { when: toDraft({ date: '' }), text: '', fragmentId: null as string | null };

export function AddEventDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { params } = useCase();
  const [draft = BLANK, slot] = useDraft<typeof BLANK>('event');
  const { when, text, fragmentId } = draft;
  const submit = async (): Promise<void> => {
    await api(routes.addEvent, {
      params,
      body: { when: toWhen(when), text, fragmentId: fragmentId ?? undefined },
    });
    slot.write(undefined);
  };
  return (
    <FormDialog title="Add an event" submitLabel="Add event" size="lg" onSubmit={submit} onClose={onClose}>
      <Description isNeeded value={text} onChange={(next) => slot.write({ ...draft, text: next })} />
      <WhenFields draft={when} onChange={(next) => slot.write({ ...draft, when: next })} />
      <FragmentSelect
        label="Passage that it rests on"
        placeholder="Type words from it"
        clearable
        value={fragmentId}
        onChange={(next) => slot.write({ ...draft, fragmentId: next })}
      />
    </FormDialog>
  );
}

export function CorrectEventDialog({
  event,
  onClose,
}: {
  event: ChronologyEvent;
  onClose: () => void;
}): ReactNode {
  const { params } = useCase();
  // Only what the analyst touches is sent, so it undoes nothing that a colleague has changed meanwhile.
  const [when, setWhen] = useState<WhenDraft>();
  const [text, setText] = useState<string>();
  const submit = async (): Promise<void> => {
    const body = { when: when && toWhen(when), text: text?.trim() === '' ? null : text };
    await api(routes.changeEvent, { params: { ...params, eventId: event.id }, body });
  };
  return (
    <FormDialog title="Correct this event" submitLabel="Save" size="lg" onSubmit={submit} onClose={onClose}>
      {!isAdded(event) && (
        <Text size="sm" c="dimmed">
          The evidence gives {describeWhen(event.foundWhen ?? event.when)}, and stays as it is. The whole team
          sees your correction.
        </Text>
      )}
      <Description isNeeded={isAdded(event)} value={text ?? event.text ?? ''} onChange={setText} />
      <WhenFields draft={when ?? toDraft(event.when)} onChange={setWhen} />
    </FormDialog>
  );
}
