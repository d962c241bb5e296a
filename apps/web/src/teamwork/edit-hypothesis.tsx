import { ActionIcon, Alert, Checkbox, Text, Textarea } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { type Hypothesis, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api, refreshCase } from '../api/client';
import { useCase } from '../app/scope';
import { FramingFields } from '../ask/run-options';
import { FormDialog } from '../ui/dialogs';

/** `current` stays live while the dialog is open, so a colleague's change shows beside the draft. */
function EditDialog({ current, onClose }: { current: Hypothesis; onClose: () => void }): ReactNode {
  const { params } = useCase();
  const [text, setText] = useState(current.text);
  const [framings, setFramings] = useState(current.framings.length > 0 ? current.framings : undefined);
  const [startedFrom] = useState(current.revision);
  const [acknowledged, setAcknowledged] = useState(current.revision);
  const save = async (): Promise<void> => {
    try {
      await api(routes.editHypothesis, {
        params: { ...params, hypothesisId: current.id },
        body: { text, framings, revision: acknowledged },
      });
    } finally {
      void refreshCase(params.caseId);
    }
  };
  return (
    <FormDialog title="Edit the hypothesis" submitLabel="Save" size="lg" onSubmit={save} onClose={onClose}>
      {current.revision !== startedFrom && (
        <Alert color="amber" title="A colleague has changed this since you began" role="status">
          <Text size="sm" dir="auto" mb="xs">
            {[current.text, ...current.framings].join(' · ')}
          </Text>
          <Checkbox
            label="Replace their version with mine"
            checked={acknowledged === current.revision}
            onChange={(event) =>
              setAcknowledged(event.currentTarget.checked ? current.revision : startedFrom)
            }
          />
        </Alert>
      )}
      <Textarea
        label="Hypothesis"
        description="Earlier runs keep the words that they were started with."
        required
        autosize
        minRows={2}
        maxLength={2000}
        data-autofocus
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      <FramingFields value={framings} onChange={setFramings} />
    </FormDialog>
  );
}

export function EditHypothesisButton({ hypothesis }: { hypothesis: Hypothesis }): ReactNode {
  const [editing, setEditing] = useState(false);
  return (
    <>
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label="Edit"
        aria-describedby={hypothesis.id}
        onClick={() => setEditing(true)}
      >
        <IconPencil size={16} />
      </ActionIcon>
      {editing && <EditDialog current={hypothesis} onClose={() => setEditing(false)} />}
    </>
  );
}
