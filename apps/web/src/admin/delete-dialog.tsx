import { Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { FormDialog } from '../ui/dialogs';

interface DeleteProps {
  name: string;
  onDelete: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** For what cannot be undone: the name has to be typed. */
export function DeleteDialog({ name, onDelete, onClose, children }: DeleteProps): ReactNode {
  const [typed, setTyped] = useState('');
  const plain = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ').trim();
  const submit = (): Promise<unknown> =>
    plain(typed) === plain(name) ? onDelete() : Promise.reject(new Error('The name does not match.'));
  return (
    <FormDialog title="Delete for good?" submitLabel="Delete" danger onSubmit={submit} onClose={onClose}>
      <Text size="sm">{children} This cannot be undone.</Text>
      <TextInput
        label={`Type “${name}” to confirm`}
        required
        data-autofocus
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
