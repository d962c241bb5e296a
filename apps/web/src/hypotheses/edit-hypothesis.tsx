import { ActionIcon, Alert, Anchor, Checkbox, Indicator, Radio, Stack, Text, Textarea } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { type Hypothesis, isSameWording, type Rewording, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api, refreshCase } from '../api/client';
import { useCase } from '../app/scope';
import { FramingFields } from '../ask/run-options';
import { FormDialog } from '../ui/dialogs';
import { type DraftSlot, useDraft } from '../ui/drafts';

type Draft = Omit<Rewording, 'earlierWork'>;

const CHOICES: Record<Rewording['earlierWork'], { label: string; description: string }> = {
  archive: {
    label: 'It is a different theory',
    description: 'It starts afresh. The old one is archived with its marks and runs, and can be restored.',
  },
  review: {
    label: 'Its meaning has shifted',
    description:
      'Marks and runs are shown as outdated, and leave the matrix’s tally until they are made again.',
  },
  keep: { label: 'It says the same', description: 'Marks and runs still count.' },
};

const useHypothesisDraft = ({ id }: Hypothesis): [Draft | undefined, DraftSlot<Draft>] =>
  useDraft(`hypothesis/${id}`);

/** `current` stays live while the dialog is open, so a colleague's change shows beside the draft. */
function EditDialog({ current, onClose }: { current: Hypothesis; onClose: () => void }): ReactNode {
  const { params } = useCase();
  const [stored, slot] = useHypothesisDraft(current);
  const untouched = {
    text: current.text,
    framings: current.framings.length > 0 ? current.framings : undefined,
  };
  const draft = stored ?? { ...untouched, revision: current.revision };
  const [acknowledged, setAcknowledged] = useState<number>();
  const [earlierWork, setEarlierWork] = useState<Rewording['earlierWork']>();
  const save = async (): Promise<void> => {
    try {
      await api(routes.editHypothesis, {
        params: { ...params, hypothesisId: current.id },
        body: { ...draft, revision: acknowledged ?? draft.revision, earlierWork },
      });
      slot.write(undefined);
    } finally {
      void refreshCase(params.caseId);
    }
  };
  return (
    <FormDialog title="Edit the hypothesis" submitLabel="Save" size="lg" onSubmit={save} onClose={onClose}>
      {current.revision !== draft.revision && (
        <Alert color="amber" title="A colleague has changed this since you began" role="status">
          <Text size="sm" dir="auto" mb="xs">
            {[current.text, ...current.framings].join(' · ')}
          </Text>
          <Checkbox
            label="Replace their version with mine"
            checked={acknowledged === current.revision}
            onChange={(event) => setAcknowledged(event.currentTarget.checked ? current.revision : undefined)}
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
        value={draft.text}
        onChange={(event) => slot.write({ ...draft, text: event.currentTarget.value })}
      />
      {!isSameWording(draft.text, current.text) && (
        <Radio.Group
          label="What does the new wording mean for earlier work?"
          required
          value={earlierWork ?? null}
          onChange={setEarlierWork}
        >
          <Stack gap="xs" mt={6}>
            {Object.entries(CHOICES).map(([value, words]) => (
              <Radio key={value} value={value} required {...words} />
            ))}
          </Stack>
        </Radio.Group>
      )}
      <FramingFields value={draft.framings} onChange={(framings) => slot.write({ ...draft, framings })} />
      {stored && (
        <Anchor component="button" type="button" size="sm" ta="left" onClick={() => slot.write(undefined)}>
          Discard my changes
        </Anchor>
      )}
    </FormDialog>
  );
}

export function EditHypothesisButton({ hypothesis }: { hypothesis: Hypothesis }): ReactNode {
  const [editing, setEditing] = useState(false);
  const [draft] = useHypothesisDraft(hypothesis);
  return (
    <>
      <Indicator disabled={!draft} color="amber" size={7} offset={4} zIndex={0} display="flex">
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label="Edit"
          title={draft && 'You have changes that are not saved'}
          aria-describedby={hypothesis.id}
          onClick={() => setEditing(true)}
        >
          <IconPencil size={16} />
        </ActionIcon>
      </Indicator>
      {editing && <EditDialog current={hypothesis} onClose={() => setEditing(false)} />}
    </>
  );
}
