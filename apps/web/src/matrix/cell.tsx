import { Popover, Stack, Text, UnstyledButton } from '@mantine/core';
import type { MatrixCell } from '@trails/contracts';
import type { ReactNode } from 'react';
import { MarkButtons } from '../commons/mark-buttons';
import classes from './matrix.module.css';
import { READINGS } from './readings';

interface CellProps {
  cell: MatrixCell;
  hypothesisId: string;
  fragmentId: string;
}

export function Cell({ cell, hypothesisId, fragmentId }: CellProps): ReactNode {
  const { sign, label, meaning } = READINGS[cell.reading];
  return (
    <Popover width={320} shadow="md" withArrow trapFocus returnFocus>
      <Popover.Target>
        <UnstyledButton
          className={classes.cell}
          data-reading={cell.reading}
          data-disagreement={cell.disagreement || undefined}
        >
          <b aria-hidden>{sign}</b>
          {cell.disagreement ? 'Analysts disagree' : label}
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap={6}>
          <Text size="sm">{meaning}</Text>
          {cell.modelStance !== 'unjudged' && (
            <Text size="xs">
              A model: <b>{cell.modelStance}</b>
            </Text>
          )}
          <MarkButtons hypothesisId={hypothesisId} target="fragment" targetId={fragmentId} />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
