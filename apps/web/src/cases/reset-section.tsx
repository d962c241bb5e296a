import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useCase } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';
import { count } from '../ui/format';
import { Section } from '../ui/page';

export function ResetSection(): ReactNode {
  const { params, canWrite } = useCase();
  const [asking, setAsking] = useState(false);
  const reset = async (): Promise<void> => {
    const { archivedRuns } = await api(routes.resetCase, { params });
    notifications.show({ message: `${count(archivedRuns, 'run')} archived.` });
  };
  return (
    <Section
      title="Reset"
      description="Clears the list of runs by archiving them. The evidence stays, and archived runs still replay."
      actions={
        <Button variant="default" disabled={!canWrite} onClick={() => setAsking(true)}>
          Reset case
        </Button>
      }
    >
      {asking && (
        <ConfirmDialog
          title="Reset this case?"
          submitLabel="Archive all runs"
          onConfirm={reset}
          onClose={() => setAsking(false)}
        >
          Every member’s runs move to the archive. Nothing is deleted.
        </ConfirmDialog>
      )}
    </Section>
  );
}
