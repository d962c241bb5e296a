import { UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatNumber } from '../ui/format';
import classes from './search.module.css';

/** A value and how often it occurs. Without `onClick` there is nothing to narrow. */
export function CountButton({
  label,
  title = label,
  count,
  onClick,
}: {
  label: string;
  title?: string;
  count: number;
  onClick?: () => void;
}): ReactNode {
  return (
    <UnstyledButton className={classes.count} title={title} disabled={!onClick} onClick={onClick}>
      <span dir="auto">{label}</span> <span>{formatNumber(count)}</span>
    </UnstyledButton>
  );
}
