import { Button } from '@mantine/core';
import { IconFileExport } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase, useWorkspace } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { FindingDialog } from './finding-dialog';

export function FindingAction({ run }: RunProps): ReactNode {
  const { params, state } = useCase();
  const { canContribute } = useWorkspace();
  // Read at each opening, so that a stale copy never overwrites what another tab saved.
  const conclusion = useAction(routes.getConclusion);
  const canReport = run.status === 'finished' && run.result?.corridors.length;
  if (!canReport || state.role !== 'analyst' || !canContribute) return null;
  return (
    <>
      <Button
        size="xs"
        leftSection={<IconFileExport size={15} />}
        loading={conclusion.isPending}
        onClick={() => conclusion.mutate({ params: { ...params, runId: run.id } })}
      >
        Write the finding
      </Button>
      {conclusion.data && <FindingDialog run={run} saved={conclusion.data.text} onClose={conclusion.reset} />}
    </>
  );
}
