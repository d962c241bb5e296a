import { Button, type ButtonProps } from '@mantine/core';
import { type Case, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { DeleteDialog } from './delete-dialog';

type CaseButtonProps = ButtonProps & { item: Case };

export function CloseCaseButton({
  item: { id: caseId, title, closed },
  ...button
}: CaseButtonProps): ReactNode {
  const params = { ...useWorkspace().params, caseId };
  const setClosed = useAction(routes.setCaseClosed);
  const label = closed ? 'Reopen' : 'Close';
  return (
    <Button
      aria-label={`${label}: ${title}`}
      loading={setClosed.isPending}
      onClick={() => setClosed.mutate({ params, body: { closed: !closed } })}
      {...button}
    >
      {label}
    </Button>
  );
}

export function DeleteCaseButton({
  item: { id: caseId, title },
  onDeleted,
  ...button
}: CaseButtonProps & { onDeleted?: () => void }): ReactNode {
  const params = { ...useWorkspace().params, caseId };
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button color="red" aria-label={`Delete: ${title}`} onClick={() => setAsking(true)} {...button}>
        Delete
      </Button>
      {asking && (
        <DeleteDialog
          name={title}
          onDelete={() => api(routes.deleteCase, { params }).then(onDeleted)}
          onClose={() => setAsking(false)}
        >
          The case’s documents, runs, comments, commons and ledger are deleted for everyone. Only the audit
          log will remember it, by its title.
        </DeleteDialog>
      )}
    </>
  );
}
