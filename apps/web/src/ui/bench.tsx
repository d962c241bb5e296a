import { Group, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './bench.module.css';
import { shorten } from './format';
import { PageTitle } from './page';

interface BenchProps {
  title: string;
  details?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of a page that fills the window, such as a map with a panel beside it. */
export function Bench({ title, details, actions, children }: BenchProps): ReactNode {
  return (
    <div className={classes.bench}>
      <PageTitle>{shorten(title, 60)}</PageTitle>
      <header className={classes.header}>
        <div className={classes.heading}>
          <Title order={1} fz="1.25rem" lh={1.3} lineClamp={2} title={title} dir="auto">
            {title}
          </Title>
          <div className={classes.details}>{details}</div>
        </div>
        <Group gap="xs" wrap="nowrap" flex="none">
          {actions}
        </Group>
      </header>
      <div className={classes.body}>{children}</div>
    </div>
  );
}

export function BenchMain({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.main}>{children}</div>;
}

export function BenchPanel({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section className={classes.panel} aria-label={label}>
      {children}
    </section>
  );
}

export function BenchScroll({ surface, children }: { surface?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={classes.scroll} data-surface={surface || undefined}>
      {children}
    </div>
  );
}
