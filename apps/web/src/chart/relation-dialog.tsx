import { Button, Group, Text, TextInput } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { type EntityRef, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useCase } from '../app/scope';
import { FragmentSelect } from '../evidence/fragment-select';
import { FormDialog } from '../ui/dialogs';
import { EntitySelect } from './entity-select';
import type { ChartEditor } from './use-chart';
import { useSelection } from './use-selection';

export interface RelationDraft {
  from: EntityRef;
  to?: EntityRef;
  fragmentId?: string;
}

export function RelationDialog({
  draft,
  editor,
  onClose,
}: {
  draft: RelationDraft;
  editor: ChartEditor;
  onClose: () => void;
}): ReactNode {
  const { params } = useCase();
  const [, select] = useSelection();
  const [[from, to], setEnds] = useState<(EntityRef | null)[]>([draft.from, draft.to ?? null]);
  const [label, setLabel] = useState('');
  const [fragmentId, setFragmentId] = useState(draft.fragmentId ?? null);
  const [date, setDate] = useState('');
  const submit = async (): Promise<void> => {
    if (!from || !to) throw new Error('Choose both entities.');
    if (!fragmentId) throw new Error('Choose the passage that says so.');
    await api(routes.drawRelation, {
      params,
      body: { from: from.id, to: to.id, label, fragmentId, date: date || null },
    });
    editor.add([from.id, to.id]);
    select(from.id, to.id);
  };
  return (
    <FormDialog title="Draw a relation" submitLabel="Draw" size="lg" onSubmit={submit} onClose={onClose}>
      <Group grow align="flex-end" gap="xs">
        <EntitySelect label="From" required value={from} onChange={(entity) => setEnds([entity, to])} />
        <TextInput
          label="Relation"
          placeholder="is the brother of"
          required
          maxLength={80}
          data-autofocus
          value={label}
          onChange={(event) => setLabel(event.currentTarget.value)}
        />
        <EntitySelect label="To" required value={to} onChange={(entity) => setEnds([from, entity])} />
      </Group>
      <Button
        size="compact-xs"
        variant="subtle"
        w="fit-content"
        leftSection={<IconArrowsExchange size={14} />}
        onClick={() => setEnds([to, from])}
      >
        Swap the two
      </Button>
      <FragmentSelect
        label="Source"
        description="Type words from the passage that says so."
        required
        value={fragmentId}
        onChange={setFragmentId}
      />
      <TextInput
        type="date"
        label="Date"
        description="The passage’s date, if you leave it empty."
        value={date}
        onChange={(event) => setDate(event.currentTarget.value)}
      />
      <Text size="xs" c="dimmed">
        The whole team sees it, marked as drawn by an analyst. Paths between entities may use it.
      </Text>
    </FormDialog>
  );
}
