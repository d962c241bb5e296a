import { Radio, Select, Stack, Textarea } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { CONCLUSION_LENGTH, type FindingRequest, routes, type RunDetail } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';
import { mapPicture } from '../runs/map-picture';
import { FormDialog } from '../ui/dialogs';
import { count } from '../ui/format';
import { saveFile } from '../ui/save-file';
import { useUrlState } from '../ui/use-url-state';

const SAVE_AFTER_MS = 800;

function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1]);
    reader.onerror = () => reject(new Error('The map picture could not be read.'));
    reader.readAsDataURL(blob);
  });
}

interface Props {
  run: RunDetail;
  saved: string;
  onClose: () => void;
}

export function FindingDialog({ run, saved, onClose }: Props): ReactNode {
  const { params: caseParams, state, canWrite } = useCase();
  const params = { ...caseParams, runId: run.id };
  const corridors = run.result?.corridors ?? [];
  const [shownRank] = useUrlState('corridor');
  const [rank, setRank] = useState(corridors[Number(shownRank) - 1] ? Number(shownRank) : 1);
  const [text, setText] = useState(saved);
  const [format, setFormat] = useState<FindingRequest['format']>('docx');
  const save = (value: string): Promise<unknown> =>
    api(routes.saveConclusion, { params, body: { text: value } });
  const saveSoon = useDebouncedCallback((value: string) => void save(value).catch(notifyError), {
    delay: SAVE_AFTER_MS,
    flushOnUnmount: true,
  });

  async function download(): Promise<void> {
    saveSoon.cancel();
    if (canWrite) await save(text);
    const body = { format, rank, mapPicture: await toBase64(await mapPicture(caseParams, run, rank)) };
    saveFile(`${state.title} - finding.${format}`, await api(routes.exportFinding, { params, body }));
  }

  return (
    <FormDialog
      title="Write the finding"
      submitLabel="Download"
      size="lg"
      onSubmit={download}
      onClose={onClose}
    >
      <Textarea
        label="Your conclusion"
        description="What you believe and why, in your own words. It is saved as you type. The report adds the map, the chain with its citations, the contrary evidence and the method."
        autosize
        minRows={7}
        maxRows={16}
        maxLength={CONCLUSION_LENGTH}
        readOnly={!canWrite}
        data-autofocus
        value={text}
        onChange={({ currentTarget: { value } }) => {
          setText(value);
          saveSoon(value);
        }}
      />
      <Select
        label="Corridor"
        allowDeselect={false}
        data={corridors.map(({ steps, support }, index) => ({
          value: String(index + 1),
          label: `${index === 0 ? 'Best' : `Runner-up ${index}`}: ${count(steps.length, 'fragment')}, ${support}`,
        }))}
        value={String(rank)}
        onChange={(value) => setRank(Number(value))}
      />
      <Radio.Group label="Format" value={format} onChange={(value) => setFormat(value)}>
        <Stack gap="xs" mt={6}>
          <Radio value="docx" label="Word" />
          <Radio value="html" label="Web page, ready to print" />
          <Radio
            value="zip"
            label="Both, with the verifiable bundle"
            description="The bundle lets anyone repeat the run offline, so it holds the text of all the case's evidence."
          />
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}
