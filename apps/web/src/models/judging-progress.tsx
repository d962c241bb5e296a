import { Progress } from '@mantine/core';
import { IconBrain } from '@tabler/icons-react';
import { type RunScoring, scorerName } from '@trails/contracts';
import type { ReactNode } from 'react';
import { count, formatNumber } from '../ui/format';
import { Empty } from '../ui/states';

export function JudgingProgress({ scoring }: { scoring: RunScoring }): ReactNode {
  const { done = 0, total = 0 } = scoring.judging ?? {};
  return (
    <Empty icon={IconBrain} title={`Judging with ${scorerName(scoring)}`}>
      {total > 0 && `${formatNumber(done)} of ${count(total, 'fragment')} read. `}
      What has been read is kept, and the walk starts by itself.
      <Progress aria-label="Judging" mt="md" value={total && (100 * done) / total} animated />
    </Empty>
  );
}
