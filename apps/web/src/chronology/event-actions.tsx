import { ActionIcon, Group, Tooltip } from '@mantine/core';
import {
  type Icon,
  IconArrowBackUp,
  IconEye,
  IconEyeOff,
  IconPencil,
  IconPin,
  IconPinFilled,
  IconTrash,
} from '@tabler/icons-react';
import { type ChronologyEvent, type EventChange, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';
import { CorrectEventDialog, isAdded } from './event-dialog';

function Action({
  icon: Picture,
  label,
  isOn,
  onClick,
}: {
  icon: Icon;
  label: string;
  isOn?: boolean;
  onClick: () => void;
}): ReactNode {
  return (
    <Tooltip label={label} openDelay={300}>
      <ActionIcon
        variant="subtle"
        color="gray"
        c={isOn ? 'var(--trail-text)' : undefined}
        aria-label={label}
        onClick={onClick}
      >
        <Picture size={16} />
      </ActionIcon>
    </Tooltip>
  );
}

export function EventActions({ event }: { event: ChronologyEvent }): ReactNode {
  const { params: caseParams, canWrite } = useCase();
  const params = { ...caseParams, eventId: event.id };
  const changing = useAction(routes.changeEvent);
  const [dialog, setDialog] = useState<'correct' | 'reset'>();
  if (!canWrite) return null;
  const change = (body: EventChange): void => changing.mutate({ params, body });
  const close = (): void => setDialog(undefined);
  const { isPinned, isDismissed } = event;
  const [resetLabel, resetIcon] = isAdded(event)
    ? ['Delete', IconTrash]
    : ['Undo corrections', IconArrowBackUp];
  return (
    <Group gap={0} wrap="nowrap" align="flex-start">
      {(event.foundWhen ?? event.text) && (
        <Action icon={resetIcon} label={resetLabel} onClick={() => setDialog('reset')} />
      )}
      {!isAdded(event) && (
        <Action
          icon={isDismissed ? IconEye : IconEyeOff}
          label={isDismissed ? 'Restore' : 'Dismiss'}
          onClick={() => change({ isDismissed: !isDismissed })}
        />
      )}
      <Action icon={IconPencil} label="Correct" onClick={() => setDialog('correct')} />
      <Action
        icon={isPinned ? IconPinFilled : IconPin}
        label={isPinned ? 'Unpin' : 'Pin'}
        isOn={isPinned}
        onClick={() => change({ isPinned: !isPinned })}
      />
      {dialog === 'correct' && <CorrectEventDialog event={event} onClose={close} />}
      {dialog === 'reset' && (
        <ConfirmDialog
          title={isAdded(event) ? 'Delete this event?' : 'Undo the corrections?'}
          submitLabel={resetLabel}
          danger
          onConfirm={() =>
            isAdded(event)
              ? api(routes.resetEvent, { params })
              : api(routes.changeEvent, { params, body: { when: null, text: null } })
          }
          onClose={close}
        >
          Its time and description are removed for the whole team. The evidence is not touched.
        </ConfirmDialog>
      )}
    </Group>
  );
}
