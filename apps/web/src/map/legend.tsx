import type { ReactNode } from 'react';
import { Term } from '../ui/term';
import { usePalette } from './map-canvas';
import classes from './map.module.css';
import type { Palette } from './palette';
import type { Overlay } from './types';

type Entry = [label: ReactNode, shape: ReactNode];

function runEntries(palette: Palette, { contrary, suppressed }: Overlay): (Entry | false)[] {
  return [
    [<Term name="corridor">Corridor</Term>, <path d="M2 7h16" stroke={palette.corridor} strokeWidth={4.5} />],
    [
      <Term name="trail">Trail</Term>,
      <path d="M2 7h16" stroke={palette.trail} strokeWidth={2.5} opacity={0.7} />,
    ],
    ['Dead end', <path d="M2 7h16" stroke={palette.deadEnd} strokeWidth={1.6} strokeDasharray="1 4" />],
    contrary.length > 0 && ['Contrary', <path d="m10 1 6 6-6 6-6-6z" fill={palette.against} />],
    suppressed.length > 0 && [
      'Suppressed',
      <path d="m6 3 8 8m0-8-8 8" stroke={palette.ink} strokeWidth={1.6} />,
    ],
  ];
}

function commonsEntries(palette: Palette): Entry[] {
  return [
    [
      <>
        The <Term name="commons" /> draws runs here
      </>,
      <circle cx={10} cy={7} r={6} fill={palette.commons} opacity={0.5} />,
    ],
    [
      'It repels them',
      <circle
        cx={10}
        cy={7}
        r={5.5}
        fill="none"
        stroke={palette.against}
        strokeWidth={1.5}
        strokeDasharray="2 3"
      />,
    ],
  ];
}

export function Legend({ overlay }: { overlay: Overlay }): ReactNode {
  const palette = usePalette();
  const fragment: Entry = [
    <Term name="fragment">Fragment</Term>,
    <circle cx={10} cy={7} r={4} fill={palette.visited} />,
  ];
  const entries = [fragment, ...(overlay.commons ? commonsEntries(palette) : runEntries(palette, overlay))];
  return (
    <ul className={classes.legend} aria-label="Legend">
      {entries
        .filter((entry) => entry !== false)
        .map(([label, shape], index) => (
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

export function Caption(): ReactNode {
  return (
    <p className={classes.caption}>
      Five agents, A to E, walk from passage to passage. Trails thicken where a step paid off, and fade where
      it did not.
    </p>
  );
}
