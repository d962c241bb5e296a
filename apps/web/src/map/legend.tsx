import type { ReactNode } from 'react';
import { Term } from '../ui/term';
import { usePalette } from './map-canvas';
import classes from './map.module.css';

export function Legend({ suppressed }: { suppressed: boolean }): ReactNode {
  const palette = usePalette();
  const entries: [ReactNode, ReactNode][] = [
    [<Term name="fragment">Fragment</Term>, <circle cx={10} cy={7} r={4} fill={palette.visited} />],
    [<Term name="corridor">Corridor</Term>, <path d="M2 7h16" stroke={palette.corridor} strokeWidth={4.5} />],
    [
      <Term name="trail">Trail</Term>,
      <path d="M2 7h16" stroke={palette.trail} strokeWidth={2.5} opacity={0.7} />,
    ],
    ['Dead end', <path d="M2 7h16" stroke={palette.deadEnd} strokeWidth={1.6} strokeDasharray="1 4" />],
    ['Contrary', <path d="m10 1 6 6-6 6-6-6z" fill={palette.against} />],
  ];
  if (suppressed)
    entries.push(['Suppressed', <path d="m6 3 8 8m0-8-8 8" stroke={palette.ink} strokeWidth={1.6} />]);
  return (
    <ul className={classes.legend} aria-label="Legend">
      {entries.map(([label, shape], index) => (
        <li key={index}>
          <svg width={20} height={14} strokeLinecap="round" aria-hidden>
            {shape}
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}
