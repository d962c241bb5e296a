import { Group, Progress, Text, UnstyledButton } from '@mantine/core';
import {
  type ChartLine,
  type EntityRef,
  type EntityType,
  isDirected,
  NODE_COLOURS,
  type Tie,
  TIE_LABELS,
} from '@trails/contracts';
import type { ReactNode } from 'react';
import { formatNumber, formatSourceDate } from '../ui/format';
import classes from './chart.module.css';
import { useSelection } from './use-selection';

export function TypeDot({ type }: { type: EntityType }): ReactNode {
  return <span className={classes.dot} style={{ background: NODE_COLOURS[type] }} aria-hidden />;
}

/** Such as "Ines Harrow wrote to Tomas Reed, 3 times · 11 Mar 2024 to 13 Mar 2024". */
export function summarise(
  { kind, from, to, relation, count, first, last }: Tie,
  ends: EntityRef[],
  isPartial: boolean,
): string {
  const labelOf = (id: string): string | undefined => ends.find((end) => end.id === id)?.label;
  const what = isDirected(kind)
    ? `${labelOf(from)} ${relation ?? TIE_LABELS[kind].toLowerCase()} ${labelOf(to)}`
    : TIE_LABELS[kind];
  const times = count > 1 ? `, ${isPartial ? 'at least ' : ''}${formatNumber(count)} times` : '';
  const days = [...new Set([first, last])].flatMap((day) => (day ? formatSourceDate(day) : [])).join(' to ');
  return `${what}${times}${days && ` · ${days}`}`;
}

export function Strength({ value }: { value: number }): ReactNode {
  return (
    <Progress
      w={44}
      size="sm"
      flex="none"
      color="var(--trail)"
      value={100 * value}
      aria-label="How telling"
    />
  );
}

interface RowProps {
  line: ChartLine;
  ends: EntityRef[];
  title: ReactNode;
  action?: ReactNode;
}

/** A line in a list, which opens its passages. */
export function LineRow({ line, ends, title, action }: RowProps): ReactNode {
  const [, select] = useSelection();
  return (
    <li>
      <UnstyledButton className={classes.row} onClick={() => select(...ends.map(({ id }) => id))}>
        <Group component="span" gap={6} fz="sm" fw={600}>
          {title}
        </Group>
        <Text component="span" display="block" size="xs" c="dimmed">
          {summarise(line.ties[0], ends, line.isPartial)}
          {line.ties.slice(1).some(({ kind }) => kind === 'same-surname') && ' · same surname'}
        </Text>
      </UnstyledButton>
      <Strength value={line.strength} />
      {action}
    </li>
  );
}
