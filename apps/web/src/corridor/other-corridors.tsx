import { Box, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import { IconArrowRight } from '@tabler/icons-react';
import { describePath, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { fragmentLabel } from '../evidence/citation';
import classes from '../evidence/evidence.module.css';
import { fragmentOf } from '../runs/run-facts';
import { formatScore } from '../ui/format';
import { useChosenCorridor } from './use-chosen-corridor';

/** The run's other corridors by their steps, so that nobody need open each to see whether it is new. */
export function OtherCorridors({ run }: { run: RunDetail }): ReactNode {
  const { corridors, rank, choose } = useChosenCorridor(run);
  if (corridors.length < 2) return null;
  const rows = corridors.map((corridor, index) => (
    <UnstyledButton key={index} className={classes.row} onClick={() => choose(String(index + 1))}>
      <Text component="span" display="block" size="xs" fw={600} c="var(--trail-text)">
        {index === 0 ? 'Best' : `Number ${index + 1}`} · {corridor.support}, {formatScore(corridor.score)}
      </Text>
      <Text component="span" size="sm" lineClamp={3} dir="auto">
        {run.result?.answer?.form === 'connection'
          ? describePath(corridor)
          : corridor.steps.map(({ fragmentId }, step) => (
              <span key={fragmentId}>
                {step > 0 && (
                  <IconArrowRight size={13} style={{ margin: '0 5px -2px' }} aria-label="then" role="img" />
                )}
                {fragmentLabel(fragmentOf(run, fragmentId), 44)}
              </span>
            ))}
      </Text>
    </UnstyledButton>
  ));
  return (
    <Stack gap={4}>
      <Title order={2} size="h3">
        Other corridors
      </Title>
      <Box mx={-10}>{rows.toSpliced(rank - 1, 1)}</Box>
    </Stack>
  );
}
