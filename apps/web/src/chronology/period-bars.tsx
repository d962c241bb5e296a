import { Anchor, Breadcrumbs, Group, Paper, Text, TextInput, UnstyledButton } from '@mantine/core';
import { type PeriodCounts, periodSchema } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { formatNumber } from '../ui/format';
import { useUrlState } from '../ui/use-url-state';
import classes from './chronology.module.css';
import { periodLabel, toBars } from './periods';

/** Heights go by the square root, or one busy period would flatten all the others. */
const TALLEST_BAR_PX = 44;

/** The first and last year, month or day, as the address keeps them. */
export function useSpan(): { since?: string; until?: string } {
  return { since: useUrlState('since')[0] ?? undefined, until: useUrlState('until')[0] ?? undefined };
}

function PeriodField({ name, label }: { name: 'since' | 'until'; label: string }): ReactNode {
  const [period, setPeriod] = useUrlState(name);
  const [typed, setTyped] = useState<string>();
  const isSound = (text: string): boolean => !text || periodSchema.safeParse(text).success;
  const apply = (): void => {
    if (typed === undefined || !isSound(typed)) return;
    setPeriod(typed || null);
    setTyped(undefined);
  };
  return (
    <TextInput
      size="xs"
      w={150}
      aria-label={label}
      title="A year, a month or a day"
      leftSection={
        <Text size="xs" c="dimmed">
          {label}
        </Text>
      }
      leftSectionWidth={44}
      placeholder="yyyy-mm-dd"
      value={typed ?? period ?? ''}
      error={!isSound(typed ?? '')}
      onChange={(event) => setTyped(event.currentTarget.value.trim())}
      onBlur={apply}
      onKeyDown={({ key }) => key === 'Enter' && apply()}
    />
  );
}

export function PeriodBars({
  periods = [],
  summary,
}: {
  periods?: PeriodCounts;
  summary: ReactNode;
}): ReactNode {
  const [[since, setSince], [until, setUntil]] = [useUrlState('since'), useUrlState('until')];
  const choose = (first: string | null, last = first): void => {
    setSince(first);
    setUntil(last);
  };
  const bars = toBars(periods);
  const most = Math.max(...bars.map(({ total }) => total));
  const parts =
    (periods.length > 1 ? periods[0].period.split('-').slice(0, -1) : since === until && since?.split('-')) ||
    [];
  const trail = parts.map((_, index) => parts.slice(0, index + 1).join('-'));
  return (
    <Paper p="sm">
      <Group justify="space-between" gap="xs">
        <Breadcrumbs>
          {[null, ...trail].map((period) => (
            <Anchor key={period} component="button" size="sm" fw={600} onClick={() => choose(period)}>
              {period ? periodLabel(period) : 'All time'}
            </Anchor>
          ))}
        </Breadcrumbs>
        <Group gap={6}>
          <PeriodField name="since" label="Since" />
          <PeriodField name="until" label="Until" />
        </Group>
      </Group>
      {periods.length > 1 && (
        <div className={classes.periods}>
          {bars.map(({ label, total, ...bar }) => (
            <UnstyledButton
              key={bar.since}
              className={classes.period}
              disabled={total === 0}
              title={`${bar.since === bar.until ? bar.since : label}: ${formatNumber(total)}`}
              onClick={() => choose(bar.since, bar.until)}
            >
              <span aria-hidden>{total || ''}</span>
              <i style={{ height: Math.ceil(TALLEST_BAR_PX * Math.sqrt(total / most)) }} />
              {label}
            </UnstyledButton>
          ))}
        </div>
      )}
      <Text size="xs" c="dimmed" mt={6} role="status">
        {summary}
      </Text>
    </Paper>
  );
}
