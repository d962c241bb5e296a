import { ActionIcon, Tooltip } from '@mantine/core';
import { IconPackageExport } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { saveFile } from '../ui/save-file';

export function BundleAction({ run }: RunProps): ReactNode {
  const { params, canExport } = useCase();
  const name = `run-${run.hash?.slice(0, 12)}.bundle`;
  const download = useAction(routes.downloadBundle, { onSuccess: (content) => saveFile(name, content) });
  if (!canExport || !run.hash) return null;
  return (
    <Tooltip label="Download the bundle: one file that anyone can check offline with “trails verify”. It holds the text of all this case’s evidence.">
      <ActionIcon
        size={30}
        aria-label="Download bundle"
        variant="default"
        loading={download.isPending}
        onClick={() => download.mutate({ params: { ...params, runId: run.id } })}
      >
        <IconPackageExport size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
