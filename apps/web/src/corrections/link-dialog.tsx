import { Select, Text, TextInput } from '@mantine/core';
import type { Link } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { FormDialog } from '../ui/dialogs';
import { formatScore, sentenceCase } from '../ui/format';
import { APPLIES_TO_NEW_RUNS, useEdit } from './use-edit';

const TYPES = ['corroborates', 'contradicts', 'causes', 'follows', 'refers-to', 'same-person', 'same-place'];
const STRENGTHS = new Map([
  [0.9, 'Strong'],
  [0.6, 'Moderate'],
  [0.3, 'Weak'],
]);

interface LinkDialogProps {
  title: string;
  link: Pick<Link, 'from' | 'to'> & Partial<Link>;
  onClose: () => void;
  children?: ReactNode;
}

/** Draws a link, or replaces the one that joins the same two fragments. */
export function LinkDialog({ title, link, onClose, children }: LinkDialogProps): ReactNode {
  const edit = useEdit();
  const [type, setType] = useState(link.type ?? TYPES[0]);
  const [strength, setStrength] = useState(link.strength ?? 0.6);
  const [reason, setReason] = useState(link.reason?.slice(0, 500) ?? '');
  const submit = (): Promise<unknown> =>
    edit({ kind: 'draw-link', from: link.from, to: link.to, type, strength, reason });
  return (
    <FormDialog title={title} submitLabel="Save link" onSubmit={submit} onClose={onClose} size="lg">
      {children}
      <Select
        label="Type"
        allowDeselect={false}
        data={[...new Set([...TYPES, link.type ?? type])].map((value) => ({
          value,
          label: sentenceCase(value),
        }))}
        value={type}
        onChange={(value) => setType(value ?? type)}
      />
      <Select
        label="Strength"
        allowDeselect={false}
        data={[...new Set([...STRENGTHS.keys(), link.strength ?? strength])].map((value) => ({
          value: String(value),
          label: `${STRENGTHS.get(value) ?? 'As it is'} (${formatScore(value)})`,
        }))}
        value={String(strength)}
        onChange={(value) => setStrength(Number(value))}
      />
      <TextInput
        label="Reason"
        description="Shown wherever a corridor takes this link."
        required
        maxLength={500}
        value={reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
      <Text size="sm" c="dimmed">
        {APPLIES_TO_NEW_RUNS}
      </Text>
    </FormDialog>
  );
}
