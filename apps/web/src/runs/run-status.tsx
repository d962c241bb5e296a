import { Badge, Group } from '@mantine/core';
import type { Run, RunStatus } from '@trails/contracts';
import type { ReactNode } from 'react';

const STATUSES: Record<RunStatus, [label: string, color: string]> = {
  queued: ['Running', 'amber'],
  paused: ['Paused', 'amber'],
  finished: ['Finished', 'gray'],
  cancelled: ['Cancelled', 'gray'],
  failed: ['Failed', 'red'],
};

export function RunBadges({ run }: { run: Run }): ReactNode {
  const [label, color] = STATUSES[run.status];
  return (
    <Group gap={4} component="span" display="inline-flex">
      <Badge color={color}>{label}</Badge>
      {run.parentRunId && <Badge color="indigo">What-if</Badge>}
      {run.archived && <Badge color="gray">Archived</Badge>}
    </Group>
  );
}
