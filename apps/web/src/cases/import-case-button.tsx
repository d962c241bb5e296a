import { Button, FileButton } from '@mantine/core';
import { IconFileImport } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type Case, type CaseFile, routes } from '@trails/contracts';
import { type ReactNode, useRef } from 'react';
import { api, messageOf, refreshAfterWrite } from '../api/client';
import { notifyError } from '../api/hooks';
import { useWorkspace } from '../app/scope';

async function readCaseFile(file: File): Promise<CaseFile> {
  try {
    return JSON.parse(await file.text()) as CaseFile;
  } catch (error) {
    throw new Error(`${file.name} is not a case file, because it is not JSON: ${messageOf(error)}`, {
      cause: error,
    });
  }
}

export function ImportCaseButton({ onImported }: { onImported: (created: Case) => void }): ReactNode {
  const { params } = useWorkspace();
  const reset = useRef<() => void>(null);
  const load = useMutation({
    mutationFn: async (file: File) => api(routes.importCase, { params, body: await readCaseFile(file) }),
    onSuccess: (created) => {
      onImported(created);
      void refreshAfterWrite();
    },
    onError: notifyError,
    onSettled: () => reset.current?.(),
  });
  return (
    <FileButton resetRef={reset} accept=".json" onChange={(file) => file && load.mutate(file)}>
      {(props) => (
        <Button
          {...props}
          variant="default"
          leftSection={<IconFileImport size={16} />}
          loading={load.isPending}
        >
          Import
        </Button>
      )}
    </FileButton>
  );
}
