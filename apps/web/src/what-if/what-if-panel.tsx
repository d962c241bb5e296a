import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RunProps } from '../app/shared-props';
import { useChosenCorridor } from '../corridor/use-chosen-corridor';
import { BaselinesSection } from './baselines-section';
import { RobustnessSection } from './robustness-section';

export function WhatIfPanel({ run }: RunProps): ReactNode {
  const { corridor, rank } = useChosenCorridor(run);
  if (run.outdated) {
    return (
      <Text size="sm" c="dimmed">
        What-ifs, other seeds and simpler searches walk a run again, and the engine that made this one is
        gone. A new run can be tested in all these ways.
      </Text>
    );
  }
  if (!corridor || run.status !== 'finished') {
    return (
      <Text size="sm" c="dimmed">
        {run.status === 'finished'
          ? 'This run found no answer, so there is no corridor to test.'
          : 'A finding can be tested once its run has walked to the end.'}
      </Text>
    );
  }
  return (
    <Stack gap="lg">
      {rank > 1 && (
        <Text size="sm" c="dimmed">
          These tests are of corridor {rank}, a runner-up.
        </Text>
      )}
      <RobustnessSection run={run} corridor={corridor} rank={rank} />
      <BaselinesSection run={run} rank={rank} />
    </Stack>
  );
}
