import { Text } from '@mantine/core';
import type { RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import type { FragmentProps } from '../app/shared-props';
import { useJudgements } from './use-judgements';

function RationaleOf({ run, fragmentId }: { run: RunDetail; fragmentId: string }): ReactNode {
  const rationale = useJudgements(run).data?.find((each) => each.fragmentId === fragmentId)?.rationale;
  if (!rationale) return null;
  return (
    <Text size="xs" c="dimmed" w="100%" dir="auto">
      <b>The model says:</b> {rationale}
    </Text>
  );
}

export function Rationale({ fragment, run }: FragmentProps): ReactNode {
  return run?.scoring.byModel ? <RationaleOf run={run} fragmentId={fragment.id} /> : null;
}
