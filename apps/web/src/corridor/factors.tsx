import { Tooltip } from '@mantine/core';
import { activeFactors, factorLabel, factorMeaning } from '@trails/contracts';
import type { ReactNode } from 'react';
import { formatScore } from '../ui/format';
import classes from './corridor.module.css';

export function Factors({ factors }: { factors: Record<string, number> }): ReactNode {
  const active = activeFactors(factors);
  const fullBar = Math.max(1, ...active.map(([, value]) => Math.abs(value)));
  return (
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
  );
}
