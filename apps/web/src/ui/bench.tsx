import { ActionIcon, Group, Title } from '@mantine/core';
import { IconArrowLeft } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import classes from './bench.module.css';
import { shorten } from './format';
import { PageTitle } from './page';
import { useKeptScroll } from './places';

interface BenchProps {
  title: string;
  details?: ReactNode;
  actions?: ReactNode;
  /** Offers the way back to the page that led here, where there is one. */
  back?: boolean;
  children: ReactNode;
}

/** The frame of a page that fills the window, such as a map with a panel beside it. */
export function Bench({ title, details, actions, back, children }: BenchProps): ReactNode {
  const navigate = useNavigate();
  // The router counts the pages visited in this tab.
  const cameFromHere = (history.state as { idx?: number } | null)?.idx !== 0;
  return (
    <div className={classes.bench}>
      <PageTitle>{shorten(title, 60)}</PageTitle>
      <header className={classes.header}>
        {back && cameFromHere && (
          <ActionIcon
            variant="default"
            size={30}
            mr={-10}
            aria-label="Back"
            onClick={() => void navigate(-1)}
          >
            <IconArrowLeft size={16} />
          </ActionIcon>
        )}
        <div className={classes.heading}>
          <Title order={1} fz="1.25rem" lh={1.3} lineClamp={2} title={title} dir="auto">
            {title}
          </Title>
          <div className={classes.details}>{details}</div>
        </div>
        <Group gap="xs">{actions}</Group>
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

interface ScrollProps {
  /** Tells it from the page's other scrolling parts, so that each keeps its own place. */
  name?: string;
  surface?: boolean;
  children: ReactNode;
}

export function BenchScroll({ name = 'bench', surface, children }: ScrollProps): ReactNode {
  const ref = useKeptScroll<HTMLDivElement>(name);
  return (
    <div ref={ref} className={classes.scroll} data-scroll data-surface={surface || undefined}>
      {children}
    </div>
  );
}
