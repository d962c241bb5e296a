import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';
import { saveFile } from './save-file';

/** Saves what `load` brings as a file of the case. Absent for someone who may not export. */
export function ExportButton({
  fileName,
  load,
  children,
}: {
  fileName: string;
  load: () => Promise<Blob>;
  children: ReactNode;
}): ReactNode {
  const { state, canExport } = useCase();
  const download = useMutation({
    mutationFn: async () => saveFile(`${state.title} - ${fileName}`, await load()),
    onError: notifyError,
  });
  if (!canExport) return null;
  return (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconDownload size={15} />}
      loading={download.isPending}
      onClick={() => download.mutate()}
    >
      {children}
    </Button>
  );
}
