import { Button } from '@mantine/core';
import { IconFileExport } from '@tabler/icons-react';
import type { RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { useUrlState } from '../ui/use-url-state';

/** Whether the finding is being written. It is in the address, so that Back from a source returns to it. */
export function useWriting(run: RunDetail): {
  canReport: boolean;
  isWriting: boolean;
  setWriting: (writing: boolean) => void;
} {
  const { canExport } = useCase();
  const [finding, setFinding] = useUrlState('finding');
  const canReport = run.status === 'finished' && run.result?.outcome === 'found' && canExport;
  return {
    canReport,
    isWriting: canReport && finding !== null,
    setWriting: (writing) => setFinding(writing ? 'open' : null),
  };
}

export function FindingAction({ run }: RunProps): ReactNode {
  const { canReport, setWriting } = useWriting(run);
  if (!canReport) return null;
  return (
    <Button size="xs" leftSection={<IconFileExport size={15} />} onClick={() => setWriting(true)}>
      Write the finding
    </Button>
  );
}
