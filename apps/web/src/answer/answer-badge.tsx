import { Badge } from '@mantine/core';
import { type Answer, ANSWER_STATUSES } from '@trails/contracts';
import type { ReactNode } from 'react';
import { capitalise } from '../ui/format';

const STATUS_COLORS = { answered: 'pine', leads: 'amber', 'not-found': 'gray' };
const VERDICT_COLORS = { supported: 'pine', refuted: 'red', disputed: 'amber', undecided: 'gray' };

export function AnswerBadge({ status, verdict }: Pick<Answer, 'status' | 'verdict'>): ReactNode {
  return (
    <>
      <Badge flex="none" color={STATUS_COLORS[status]}>
        {ANSWER_STATUSES[status]}
      </Badge>
      {verdict && status !== 'not-found' && (
        <Badge flex="none" color={VERDICT_COLORS[verdict]}>
          {capitalise(verdict)}
        </Badge>
      )}
    </>
  );
}
