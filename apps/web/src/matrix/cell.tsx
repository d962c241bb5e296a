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
  const isToCheck = cell.marks.some(({ outdated }) => outdated);
  const words = cell.disagreement
    ? 'Analysts disagree'
    : isToCheck
      ? `${label}, with a mark to check`
      : label;
  return (
    <Popover width={320} shadow="md" withArrow preventPositionChangeWhenVisible trapFocus returnFocus>
      <Popover.Target>
        <UnstyledButton
          className={classes.cell}
          data-reading={cell.reading}
          data-disagreement={cell.disagreement || undefined}
          data-outdated={isToCheck || undefined}
          title={words}
        >
          <b aria-hidden>{sign}</b>
          <span className={classes.words}>{words}</span>
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap={6}>
          <Text size="sm" mih="3lh">
            <b>{label}.</b> {meaning}
          </Text>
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
