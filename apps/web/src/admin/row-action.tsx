import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { ConfirmDialog } from '../ui/dialogs';

interface RowActionProps {
  label: string;
  /** What the row is, for the dialog's title and for screen readers. */
  subject: string;
  danger?: boolean;
  onConfirm: () => Promise<unknown>;
  children: ReactNode;
}

/** A button in a table's row that says what it will do (`children`) and asks first. */
export function RowAction({ label, subject, danger, onConfirm, children }: RowActionProps): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        size="compact-sm"
        variant="subtle"
        color={danger ? 'red' : undefined}
        aria-label={`${label}: ${subject}`}
        onClick={() => setAsking(true)}
      >
        {label}
      </Button>
      {asking && (
        <ConfirmDialog
          title={`${label}: ${subject}`}
          submitLabel={label}
          danger={danger}
          onConfirm={onConfirm}
          onClose={() => setAsking(false)}
        >
          {children}
        </ConfirmDialog>
      )}
    </>
  );
}
