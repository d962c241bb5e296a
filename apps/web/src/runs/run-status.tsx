import { Badge, Group } from '@mantine/core';
import type { ListedRun, Run, RunStatus } from '@trails/contracts';
import type { ReactNode } from 'react';
import { AnswerBadge } from '../answer/answer-badge';

const STATUSES: Record<RunStatus, [label: string, color: string]> = {
  queued: ['Running', 'amber'],
  paused: ['Paused', 'amber'],
  finished: ['Finished', 'gray'],
  cancelled: ['Cancelled', 'gray'],
  failed: ['Failed', 'red'],
};

export function RunBadges({
  run,
  answer,
  isConcluded,
}: {
  run: Run;
  answer?: ListedRun['answer'];
  isConcluded?: boolean;
}): ReactNode {
  // Only a question that matches nothing is finished before its first tick.
  const [label, color] =
    run.status === 'finished' && run.tick === 0 ? ['No match', 'red'] : STATUSES[run.status];
  return (
    <Group gap={4} component="span" display="inline-flex">
      {answer && run.status === 'finished' ? (
        <AnswerBadge {...answer} />
      ) : (
        <Badge color={color}>{label}</Badge>
      )}
      {run.parentRunId && <Badge color="indigo">What-if</Badge>}
      {isConcluded && <Badge color="pine">Has your conclusion</Badge>}
      {run.outdated && <Badge color="gray">Earlier engine</Badge>}
      {run.archived && <Badge color="gray">Archived</Badge>}
    </Group>
  );
}
