import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { PageTitle } from '../ui/page';
import classes from './doorway.module.css';

const CHAIN = [
  [50, 230],
  [160, 180],
  [250, 215],
  [340, 105],
  [450, 60],
];
const OTHERS = [
  [70, 110],
  [135, 55],
  [225, 85],
  [150, 275],
  [330, 280],
  [420, 205],
  [470, 150],
  [300, 30],
];

function TrailDrawing(): ReactNode {
  return (
    <svg viewBox="0 0 500 310" className={classes.drawing} aria-hidden>
      <path
        d="M50 230 70 110 135 55 225 85 160 180 70 110M160 180 150 275 250 215 330 280 420 205 340 105 225 85 300 30 340 105M420 205 470 150 450 60"
        fill="none"
        stroke="#4b7a6f"
        strokeDasharray="1 6"
        strokeLinecap="round"
        strokeWidth={1.6}
      />
      <path
        d="M50 230Q95 180 160 180Q200 215 250 215Q315 180 340 105Q385 62 450 60"
        fill="none"
        stroke="#f2b04a"
        strokeLinecap="round"
        strokeWidth={5}
      />
      {OTHERS.map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r={5} fill="#4b7a6f" />
      ))}
      {CHAIN.map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r={9} fill="#fdf8ee" stroke="#14302b" strokeWidth={3} />
      ))}
    </svg>
  );
}

/** The frame of pages seen before signing in. */
export function Doorway({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={classes.doorway}>
      <PageTitle>{title}</PageTitle>
      <aside className={classes.story}>
        <div className={classes.brand}>
          <img src="/logo.svg" alt="" width={32} height={32} />
          Pheromone Trails
        </div>
        <TrailDrawing />
        <p className={classes.promise}>
          Find the chain of evidence that runs across your documents, and check every step.
        </p>
      </aside>
      <Stack component="main" className={classes.form}>
        <Title order={1}>{title}</Title>
        {lead && (
          <Text c="dimmed" size="sm">
            {lead}
          </Text>
        )}
        {children}
      </Stack>
    </div>
  );
}
