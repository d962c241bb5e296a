import { Text, Tooltip } from '@mantine/core';
import { factorLabel, factorMeaning } from '@trails/contracts';
import type { ReactNode } from 'react';
import { formatScore } from '../ui/format';
import classes from './corridor.module.css';

/** Anything smaller would be written as 0.00. */
const SMALLEST = 0.005;

export function Factors({ factors }: { factors: Record<string, number> }): ReactNode {
  const entries = Object.entries(factors);
  const active = entries.filter(([, value]) => Math.abs(value) >= SMALLEST);
  const idle = entries.filter((entry) => !active.includes(entry)).map(([name]) => factorLabel(name));
  const fullBar = Math.max(1, ...active.map(([, value]) => Math.abs(value)));
  return (
    <>
      <dl className={classes.factors}>
        {active.map(([name, value]) => (
          <Tooltip key={name} label={factorMeaning(name)} disabled={!factorMeaning(name)}>
            <div>
              <dt>{factorLabel(name)}</dt>
              <dd>
                <span className={classes.bar} aria-hidden>
                  <span
                    data-negative={value < 0 || undefined}
                    style={{ width: `${(100 * Math.abs(value)) / fullBar}%` }}
                  />
                </span>
                {value > 0 && '+'}
                {formatScore(value)}
              </dd>
            </div>
          </Tooltip>
        ))}
      </dl>
      {idle.length > 0 && (
        <Text size="xs" c="dimmed">
          No effect: {idle.join(', ').toLowerCase()}.
        </Text>
      )}
    </>
  );
}
