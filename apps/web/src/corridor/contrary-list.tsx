import { Stack, Text, Title } from '@mantine/core';
import type { Contrary, Corridor, RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { fragmentLabel } from '../evidence/citation';
import { FragmentCard } from '../evidence/fragment-card';
import { fragmentOf } from '../runs/run-facts';
import { capitalise } from '../ui/format';
import classes from './corridor.module.css';

const VERBS: Record<Contrary['kind'], string> = {
  contradicts: 'Contradicts',
  'possible-conflict': 'May conflict with',
  'possibly-superseded': 'May be superseded by',
};

export function ContraryList({ run, corridor }: { run: RunDetail; corridor: Corridor }): ReactNode {
  const stepOf = (id: string | null): number =>
    corridor.steps.findIndex((step) => step.fragmentId === id) + 1;
  const bearsOnCorridor = ({ against }: Contrary): number => Number(against === null || stepOf(against) > 0);
  const contrary = (run.result?.contrary ?? []).toSorted(
    (left, right) => bearsOnCorridor(right) - bearsOnCorridor(left),
  );
  const target = (id: string | null): string => {
    if (id === null) return 'the hypothesis';
    return stepOf(id) > 0 ? `step ${stepOf(id)}` : `“${fragmentLabel(fragmentOf(run, id))}”`;
  };
  return (
    <Stack component="section" id="contrary" aria-label="Contrary evidence" gap="sm">
      <Title order={2} size="h3">
        What argues against it
      </Title>
      {contrary.length === 0 && (
        <Text size="sm" c="dimmed">
          This run met no contrary evidence. That does not show that there is none.
        </Text>
      )}
      {contrary.map(({ fragmentId, against, kind, reason }, index) => (
        <div key={index} className={classes.contrary}>
          <Text size="xs" c="var(--against)" mb={4}>
            <b>
              ◆ {VERBS[kind]} {target(against)}.
            </b>{' '}
            {capitalise(reason)}
          </Text>
          <FragmentCard fragment={fragmentOf(run, fragmentId)} run={run} />
        </div>
      ))}
    </Stack>
  );
}
