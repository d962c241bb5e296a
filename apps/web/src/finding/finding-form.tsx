import { Button, CloseButton, Group, Radio, Select, Stack, Text, Textarea, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { CONCLUSION_LENGTH, type FindingRequest, routes, type RunDetail } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useCase } from '../app/scope';
import { corridorChoices } from '../corridor/corridor-choices';
import { useChosenCorridor } from '../corridor/use-chosen-corridor';
import { mapPicture } from '../runs/map-picture';
import { BenchScroll } from '../ui/bench';
import { saveFile } from '../ui/save-file';
import { ErrorAlert, Loaded } from '../ui/states';
import { SaveTrouble } from './save-trouble';
import { useConclusion, useStoredConclusion } from './use-conclusion';

interface Props {
  run: RunDetail;
  stored: string;
  onClose: () => void;
}

function Form({ run, stored, onClose }: Props): ReactNode {
  const { params, state, canWrite } = useCase();
  const { corridors, rank, choose } = useChosenCorridor(run);
  const conclusion = useConclusion(run, stored);
  const [format, setFormat] = useState<FindingRequest['format']>('docx');
  const download = useMutation({
    mutationFn: async () => {
      if (canWrite) await conclusion.saveNow();
      const body = { format, rank, mapPicture: await mapPicture(params, run, rank) };
      const report = await api(routes.exportFinding, { params: { ...params, runId: run.id }, body });
      saveFile(`${state.title} - finding.${format}`, report);
    },
  });
  const choices = corridorChoices(corridors);
  return (
    <Stack component="section" aria-label="The finding" maw={760} mx="auto">
      <Group justify="space-between">
        <Title order={2}>The finding</Title>
        <CloseButton aria-label="Close" onClick={onClose} />
      </Group>
      <Textarea
        label="Your conclusion"
        description="What you believe and why. The report adds the answer, the map, the chain with its citations and marks, the contrary evidence and the method."
        autosize
        minRows={8}
        maxLength={CONCLUSION_LENGTH}
        readOnly={!canWrite}
        autoFocus
        dir="auto"
        classNames={{ input: 'evidence' }}
        value={conclusion.text}
        onChange={(event) => conclusion.change(event.currentTarget.value)}
      />
      <SaveTrouble conclusion={conclusion} />
      {choices.length > 0 && (
        <Select
          label="Corridor"
          allowDeselect={false}
          data={choices}
          value={String(rank)}
          onChange={choose}
        />
      )}
      <Radio.Group label="Format" value={format} onChange={(value) => setFormat(value)}>
        <Stack gap="xs" mt={6}>
          <Radio value="docx" label="Word" />
          <Radio value="html" label="Web page, ready to print" />
          <Radio
            value="zip"
            label="Both, with the verifiable bundle"
            description="The bundle lets anyone repeat the run offline, so it holds the text of all the case’s evidence."
          />
        </Stack>
      </Radio.Group>
      <ErrorAlert error={download.error !== conclusion.error && download.error} />
      <Group gap="md">
        <Button loading={download.isPending} onClick={() => download.mutate()}>
          Download
        </Button>
        <Text size="xs" c="dimmed">
          {conclusion.isSaved
            ? conclusion.text && 'Your conclusion is saved.'
            : 'Not saved yet. This tab keeps your text.'}
        </Text>
      </Group>
    </Stack>
  );
}

/** It takes the map's place and leaves the corridor, so that the evidence can be read while writing about it. */
export function FindingForm({ run, onClose }: Omit<Props, 'stored'>): ReactNode {
  return (
    <BenchScroll surface>
      <Loaded query={useStoredConclusion(run)}>
        {({ text }) => <Form run={run} stored={text} onClose={onClose} />}
      </Loaded>
    </BenchScroll>
  );
}
