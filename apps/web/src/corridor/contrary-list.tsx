import { Stack, Text, Title } from '@mantine/core';
import { IconSquareRotatedFilled } from '@tabler/icons-react';
import { type Corridor, listObjections, type Objection, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { fragmentLabel } from '../evidence/citation';
import { FragmentCard } from '../evidence/fragment-card';
import { fragmentOf } from '../runs/run-facts';
import { count } from '../ui/format';
import classes from './corridor.module.css';

export function objectionsTo(run: RunDetail, corridor: Corridor): ReturnType<typeof listObjections> {
  const nameOf = (id: string): string => `“${fragmentLabel(fragmentOf(run, id))}”`;
  return listObjections(corridor, run.result?.contrary ?? [], nameOf);
}

function Objections({ run, objections }: { run: RunDetail; objections: Objection[] }): ReactNode {
  return objections.map(({ fragmentId, disputes }) => (
    <div key={fragmentId} className={classes.contrary}>
      {disputes.map(({ claim, reason }, index) => (
        <Text key={index} size="xs" c="var(--against)" mb={4}>
          <IconSquareRotatedFilled size={11} style={{ verticalAlign: -1 }} aria-hidden /> <b>{claim}.</b>{' '}
          {reason}
        </Text>
      ))}
      <FragmentCard fragment={fragmentOf(run, fragmentId)} run={run} />
    </div>
  ));
}

export function ContraryList({ run, corridor }: { run: RunDetail; corridor: Corridor }): ReactNode {
  const { direct, elsewhere } = objectionsTo(run, corridor);
  return (
    <Stack data-contrary gap="sm">
      <Title order={2} size="h3">
        What argues against it
      </Title>
      {direct.length === 0 && (
        <Text size="sm" c="dimmed">
          The run met nothing that disputes this corridor. That does not show that there is nothing.
        </Text>
      )}
      <Objections run={run} objections={direct} />
      {elsewhere.length > 0 && (
        <details className={classes.score}>
          <summary>{count(elsewhere.length, 'dispute')} elsewhere in this run</summary>
          <Stack gap="sm" mt="sm">
            <Objections run={run} objections={elsewhere} />
          </Stack>
        </details>
      )}
    </Stack>
  );
}
