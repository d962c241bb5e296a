import { Button, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { UseQueryResult } from '@tanstack/react-query';
import type { RevertPreview, WardenRecord } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { ConfirmDialog } from '../ui/dialogs';
import { Loaded } from '../ui/states';
import { Effects } from './effects';

interface MeasureProps {
  label: string;
  /** The button's words, where they are not the measure's. */
  opener?: string;
  subject: string;
  danger?: boolean;
  size?: 'xs' | 'compact-sm';
  onConfirm: (body: { reason: string }) => Promise<WardenRecord>;
  /** The preview. It is mounted only while the dialog is open. */
  children: ReactNode;
}

/** A measure of an admin's: it shows what will happen, takes a reason, and leaves a record. */
export function MeasureButton({
  label,
  opener = label,
  subject,
  danger,
  size,
  onConfirm,
  children,
}: MeasureProps): ReactNode {
  const [asking, setAsking] = useState(false);
  const confirm = async (reason: string): Promise<void> => {
    const { number } = await onConfirm({ reason });
    notifications.show({ message: `Done. It is the Warden’s record ${number}.` });
  };
  return (
    <>
      <Button
        variant={size === 'compact-sm' ? 'subtle' : 'default'}
        size={size}
        onClick={() => setAsking(true)}
      >
        {opener}
      </Button>
      {asking && (
        <ConfirmDialog
          withReason
          size="lg"
          title={`${label}: ${subject}`}
          submitLabel={label}
          danger={danger}
          onConfirm={confirm}
          onClose={() => setAsking(false)}
        >
          <Stack fz="sm">{children}</Stack>
        </ConfirmDialog>
      )}
    </>
  );
}

export function EffectsPreview({ query }: { query: UseQueryResult<RevertPreview> }): ReactNode {
  return (
    <Loaded query={query}>
      {(preview) =>
        preview.effects.length > 0 ? (
          <Effects {...preview} />
        ) : (
          <Text size="sm">No commons would change.</Text>
        )
      }
    </Loaded>
  );
}
