import { Alert, Text } from '@mantine/core';
import { describeShares, formatUsd, scorerName } from '@trails/contracts';
import type { ReactNode } from 'react';
import type { RunSlotProps } from '../app/slots';

/** Says who scored the run, what that cost, and why any of it fell back to keywords. */
export default function ScoringNotice({ run: { scoring } }: RunSlotProps): ReactNode {
  const { tier, notes, byModel, byKeyword, costUsd } = scoring;
  const facts = [
    `Scored by ${scorerName(scoring)}`,
    tier !== 'keyword' && describeShares(scoring),
    tier === 'llm' && `cost ${formatUsd(costUsd)}`,
  ];
  const line = facts.filter(Boolean).join(' · ');
  if (notes.length === 0 && byKeyword === 0) {
    return (
      <Text size="xs" c="dimmed">
        {line}
      </Text>
    );
  }
  return (
    <Alert
      color="amber"
      p="sm"
      title={byModel === 0 ? 'Keywords scored this run' : 'Partly scored by keywords'}
    >
      {notes.join(' ')}
      <Text size="xs" mt={4}>
        {byModel === 0 ? line.replace('Scored by', 'Asked of') : line}
      </Text>
    </Alert>
  );
}
