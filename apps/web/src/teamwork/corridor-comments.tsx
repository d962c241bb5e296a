import { Divider, Stack } from '@mantine/core';
import type { RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { CommentThread } from './comment-thread';

/** `corridor` is its place among the run's corridors, from 0. */
export function CorridorComments({ run, corridor }: { run: RunDetail; corridor: number }): ReactNode {
  if (run.status !== 'finished') return null;
  return (
    <>
      <Divider color="var(--line)" />
      <Stack component="section" aria-label="Comments on this corridor" gap="xs">
        <h3 className="eyebrow">Comments on this corridor</h3>
        <CommentThread key={`${run.id}/${corridor}`} target={{ runId: run.id, corridor }} />
      </Stack>
    </>
  );
}
