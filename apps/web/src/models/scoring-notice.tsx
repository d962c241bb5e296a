import { Text } from '@mantine/core';
import { describeScoring } from '@trails/contracts';
import type { ReactNode } from 'react';
import type { RunProps } from '../app/shared-props';

/** Says who scored the run, what that cost, and why any of it fell back to keywords. */
export function ScoringNotice({ run: { scoring } }: RunProps): ReactNode {
  return (
    <Text size="xs" c="dimmed">
      {describeScoring(scoring)}
      {scoring.notes.length > 0 && (
        <Text component="span" display="block" size="xs" fw={600} c="var(--trail-text)">
          {scoring.notes.join(' ')}
        </Text>
      )}
    </Text>
  );
}
