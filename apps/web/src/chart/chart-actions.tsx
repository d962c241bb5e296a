import { Button, Checkbox, Menu, Textarea, TextInput } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { CHART_FORMATS, chartFileName, type ChartFormat, routes, type SavedChart } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api, queryClient, queryKey } from '../api/client';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';
import { FormDialog } from '../ui/dialogs';
import { saveFile } from '../ui/save-file';
import { useUrlState } from '../ui/use-url-state';
import type { ChartEditor } from './use-chart';

const FORMATS: Record<ChartFormat, string> = {
  png: 'Picture (PNG)',
  svg: 'Picture (SVG)',
  graphml: 'GraphML, for Gephi or yEd',
  ftm: 'FollowTheMoney JSON, for Aleph',
};

interface ActionProps {
  editor: ChartEditor;
  saved?: SavedChart;
}

function SaveDialog({ editor, saved, onClose }: ActionProps & { onClose: () => void }): ReactNode {
  const { params } = useCase();
  const [, open] = useUrlState('chart');
  const [title, setTitle] = useState(saved?.title ?? '');
  const [note, setNote] = useState(saved?.note ?? '');
  const [isNew, setNew] = useState(!saved);
  const [revision] = useState(editor.begunAt ?? saved?.revision ?? 0);
  const submit = async (): Promise<void> => {
    const body = { title, note, view: editor.view };
    const stored = await (saved && !isNew
      ? api(routes.changeChart, { params: { ...params, chartId: saved.id }, body: { ...body, revision } })
      : api(routes.saveChart, { params, body }));
    queryClient.setQueryData(
      queryKey(routes.getChart, { params: { ...params, chartId: stored.id } }),
      stored,
    );
    editor.discard();
    open(stored.id);
  };
  return (
    <FormDialog title="Save the chart for the team" submitLabel="Save" onSubmit={submit} onClose={onClose}>
      <TextInput
        label="Title"
        required
        maxLength={200}
        data-autofocus
        value={title}
        onChange={(event) => setTitle(event.currentTarget.value)}
      />
      <Textarea
        label="Note"
        description="Its entities, places and filter are saved. Its lines follow the evidence."
        autosize
        minRows={2}
        maxLength={5000}
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
      />
      {saved && (
        <Checkbox
          label="Save as a new chart"
          checked={isNew}
          onChange={(event) => setNew(event.currentTarget.checked)}
        />
      )}
    </FormDialog>
  );
}

export function ChartActions({ editor, saved }: ActionProps): ReactNode {
  const { params, canWrite, canExport } = useCase();
  const [isSaving, setSaving] = useState(false);
  const download = useMutation({
    mutationFn: (format: ChartFormat) =>
      api(routes.exportChart, { params, body: { format, title: saved?.title, view: editor.view } }),
    onSuccess: (file, format) => saveFile(chartFileName(format), file),
    onError: notifyError,
  });
  const isEmpty = !editor.chart?.nodes.length;
  return (
    <>
      {canExport && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Button
              variant="default"
              disabled={isEmpty}
              loading={download.isPending}
              leftSection={<IconDownload size={15} />}
            >
              Export
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {CHART_FORMATS.map((format) => (
              <Menu.Item key={format} onClick={() => download.mutate(format)}>
                {FORMATS[format]}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
      {canWrite && (
        <Button disabled={isEmpty} onClick={() => setSaving(true)}>
          Save chart
        </Button>
      )}
      {isSaving && <SaveDialog editor={editor} saved={saved} onClose={() => setSaving(false)} />}
    </>
  );
}
