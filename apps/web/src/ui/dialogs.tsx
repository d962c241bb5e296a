import { Button, Group, Modal, Stack, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { refreshAfterWrite } from '../api/client';
import { ErrorAlert } from './states';

interface FormDialogProps {
  title: string;
  submitLabel: string;
  /** The dialog closes when this resolves, and shows the error when it rejects. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  danger?: boolean;
  size?: string;
  children: ReactNode;
}

/** A form in a dialog. Mount it to open it. */
export function FormDialog({
  title,
  submitLabel,
  onSubmit,
  onClose,
  danger,
  size,
  children,
}: FormDialogProps): ReactNode {
  const submit = useMutation({
    mutationFn: onSubmit,
    onSuccess: () => {
      onClose();
      void refreshAfterWrite();
    },
  });
  return (
    <Modal opened onClose={onClose} title={title} size={size} closeOnClickOutside={false}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          submit.mutate();
        }}
      >
        <Stack>
          {children}
          <ErrorAlert error={submit.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" color={danger ? 'red' : undefined} loading={submit.isPending}>
              {submitLabel}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

interface ConfirmProps extends Omit<FormDialogProps, 'onSubmit'> {
  /** Asks for a reason, and requires one. */
  withReason?: boolean;
  onConfirm: (reason: string) => Promise<unknown>;
}

/** Says what is about to happen (`children`), and asks first. */
export function ConfirmDialog({ withReason, onConfirm, children, ...dialog }: ConfirmProps): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <FormDialog {...dialog} onSubmit={() => onConfirm(reason.trim())}>
      <div>{children}</div>
      {withReason && (
        <Textarea
          label="Reason"
          description="Kept with the record of this action."
          required
          autosize
          minRows={2}
          data-autofocus
          value={reason}
          onChange={(event) => setReason(event.currentTarget.value)}
        />
      )}
    </FormDialog>
  );
}
