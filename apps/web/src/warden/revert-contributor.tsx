import { Button, Modal, Stack } from '@mantine/core';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { EffectsPreview, MeasureButton } from './measure-button';
import { FRESH } from './refresh';

export function ContributorPreview({
  userId,
  kind,
}: {
  userId: string;
  kind: 'revert' | 'restore';
}): ReactNode {
  const params = { ...useWorkspace().params, userId };
  return (
    <EffectsPreview query={useApi(routes.previewContributorRevert, { params, query: { kind } }, FRESH)} />
  );
}

interface RevertProps {
  userId: string;
  name: string;
  /** The button's words, where they are not the measure's. */
  opener?: string;
  size?: 'compact-sm';
}

/** Opens the preview of reverting all of a person's contributions. Only an admin can go on from there. */
export function RevertContributor({ userId, name, opener, size }: RevertProps): ReactNode {
  const { params, canAdminister } = useWorkspace();
  const [open, setOpen] = useState(false);
  const preview = (
    <>
      Each commons becomes exactly what it would be had they never contributed. Their access does not change.
      <ContributorPreview userId={userId} kind="revert" />
    </>
  );
  if (canAdminister) {
    return (
      <MeasureButton
        danger
        label="Revert contributions"
        opener={opener}
        size={size}
        subject={name}
        onConfirm={(body) => api(routes.revertContributor, { params: { ...params, userId }, body })}
      >
        {preview}
      </MeasureButton>
    );
  }
  return (
    <>
      <Button variant="subtle" size={size} onClick={() => setOpen(true)}>
        {opener}
      </Button>
      <Modal opened={open} onClose={() => setOpen(false)} size="lg" title={`If an admin reverts ${name}`}>
        <Stack fz="sm">{preview}</Stack>
      </Modal>
    </>
  );
}
