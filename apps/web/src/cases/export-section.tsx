import { Button } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { Section } from '../ui/page';
import { saveFile } from '../ui/save-file';

export function ExportSection(): ReactNode {
  const { params, state, canExport } = useCase();
  const download = useAction(routes.exportCase, {
    onSuccess: (file) =>
      saveFile(
        `${state.title}.case.json`,
        new Blob([JSON.stringify(file, null, 2)], { type: 'application/json' }),
      ),
  });
  return (
    <Section
      title="Export"
      description="A case file holds the text of every document, the hypotheses and the analysts’ work, without runs or original files. It can be imported into any workspace."
      actions={
        <Button
          variant="default"
          disabled={!canExport}
          loading={download.isPending}
          onClick={() => download.mutate({ params })}
        >
          Download case file
        </Button>
      }
    />
  );
}
