import { Button, Group, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';

interface RenameProps {
  label: string;
  name: string;
  loading: boolean;
  onSave: (name: string) => void;
}

export function RenameForm({ label, name, loading, onSave }: RenameProps): ReactNode {
  const [draft, setDraft] = useState(name);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSave(draft);
      }}
    >
      <Group align="flex-end">
        <TextInput
          label={label}
          w={360}
          required
          maxLength={200}
          value={draft}
          onChange={(event) => setDraft(event.currentTarget.value)}
        />
        <Button type="submit" variant="default" disabled={draft.trim() === name} loading={loading}>
          Save
        </Button>
      </Group>
    </form>
  );
}
