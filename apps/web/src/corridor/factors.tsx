import { Text, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatScore, sentenceCase } from '../ui/format';
import classes from './corridor.module.css';

/** A factor that is not listed here still shows, under its own name. */
const FACTORS: Record<string, [label: string, meaning: string] | undefined> = {
  coverage: [
    'New ground',
    'How much of the question this passage covers that the chain had not covered yet.',
  ],
  link: ['Link', 'How strong the link from the passage before is.'],
  chain: ['Chain so far', 'What the steps before this one are worth.'],
  anchor: ['About a name', 'The passage is about a name that the question asks for.'],
  context: ['Context', 'The linking name stands beside a word of the question.'],
  superseded: ['Superseded', 'A later statement may have replaced this one.'],
  commons: ['Commons', 'What earlier runs and analysts’ marks on related questions add or take away.'],
  model: ['Model', 'How relevant a model judged the passage to be.'],
  rivalry: ['Rival steps', 'A step among many that are as good is less likely to be the right one.'],
  cost: ['Step cost', 'Every step costs a little, so a longer chain must earn its length.'],
  reliability: ['Reliability', 'How far the source is trusted.'],
  framing: ['Framing', 'How well the passage fits this agent’s angle on the question.'],
  attraction: ['Trail', 'The pull of trails that other agents left.'],
  repellent: ['Already read', 'Agents avoid passages that have been read, so that they spread out.'],
  noise: ['Chance', 'A small draw from the seed, so that agents try different things.'],
  deposit: ['Trail left', 'How much trail the agent left behind on this move.'],
};

const factorLabel = (name: string): string => FACTORS[name]?.[0] ?? sentenceCase(name);

export function Factors({ factors }: { factors: Record<string, number> }): ReactNode {
  const entries = Object.entries(factors);
  const idle = entries.filter(([, value]) => value === 0).map(([name]) => factorLabel(name).toLowerCase());
  return (
    <>
      <dl className={classes.factors}>
        {entries
          .filter(([, value]) => value !== 0)
          .map(([name, value]) => (
            <Tooltip key={name} label={FACTORS[name]?.[1]} disabled={!FACTORS[name]}>
              <div>
                <dt>{factorLabel(name)}</dt>
                <dd>
                  <span className={classes.bar} aria-hidden>
                    <span
                      data-negative={value < 0 || undefined}
                      style={{ width: `${Math.min(1, Math.abs(value)) * 100}%` }}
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
          No effect: {idle.join(', ')}.
        </Text>
      )}
    </>
  );
}
