import { Anchor, Breadcrumbs, Group, Paper, Text, UnstyledButton } from '@mantine/core';
import { IconCalendarOff } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { changesEvidence } from '../map/use-case-map';
import { count, formatSourceDate } from '../ui/format';
import { Page } from '../ui/page';
import { PagedList } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import classes from './explore.module.css';
import { HitCard, HITS_PER_PAGE } from './hit-list';
import { type Period, periodLabel, withGaps } from './periods';
import { SearchBox, useSearchWords } from './search-box';

/** Heights go by the square root, or one busy period would flatten all the others. */
const TALLEST_BAR_PX = 60;

function Periods({ periods, summary }: { periods: Period[]; summary: string }): ReactNode {
  const [chosen, choose] = useUrlState('period');
  const most = Math.max(...periods.map(({ total }) => total));
  const parts = (periods.length > 1 ? periods[0].period.split('-').slice(0, -1) : chosen?.split('-')) ?? [];
  const trail = parts.map((_, index) => parts.slice(0, index + 1).join('-'));
  return (
    <Paper p="md">
      <Group justify="space-between">
        <Breadcrumbs>
          {[null, ...trail].map((period) => (
            <Anchor key={period} component="button" size="sm" fw={600} onClick={() => choose(period)}>
              {period ? periodLabel(period) : 'All time'}
            </Anchor>
          ))}
        </Breadcrumbs>
        <Text size="xs" c="dimmed" role="status">
          {summary}
        </Text>
      </Group>
      {periods.length > 1 && (
        <div className={classes.periods}>
          {withGaps(periods).map(({ period, total }) => (
            <UnstyledButton
              key={period}
              className={classes.period}
              disabled={total === 0}
              title={`${period}: ${count(total, 'entry', 'entries')}`}
              onClick={() => choose(period)}
            >
              <span aria-hidden>{total || ''}</span>
              <i style={{ height: Math.ceil(TALLEST_BAR_PX * Math.sqrt(total / most)) }} />
              {periodLabel(period)}
            </UnstyledButton>
          ))}
        </div>
      )}
    </Paper>
  );
}

export default function TimelinePage(): ReactNode {
  const [period] = useUrlState('period');
  const query = { q: useSearchWords(), period: period ?? undefined, limit: HITS_PER_PAGE };
  const entries = usePaged(
    routes.getTimeline,
    { params: useCase().params, query },
    { refreshOn: changesEvidence },
  );
  const { first } = entries;
  const undated = first?.undated ? `; ${count(first.undated, 'fragment')} with no date left out` : '';
  return (
    <Page
      title="Timeline"
      description="Evidence by the date of its source, which may be later than the events that it tells of."
      actions={<SearchBox label="Filter by words" width={280} />}
    >
      {first && (
        <Periods periods={first.periods} summary={count(first.total, 'entry', 'entries') + undated} />
      )}
      <PagedList paged={entries} empty={<Empty icon={IconCalendarOff} title="No dated evidence here" />}>
        {(items) => (
          <ol className={classes.timeline}>
            {items.map(({ further, ...hit }) => (
              <li key={hit.id}>
                <time dateTime={hit.date}>{formatSourceDate(hit.date ?? '').replace(', ', ' ')}</time>
                <Paper px="md" pt="sm" pb={8} mb="xs">
                  <HitCard hit={{ ...hit, date: undefined }}>
                    {further > 0 && (
                      <Text size="xs" c="dimmed">
                        and {count(further, 'more passage')} of this document
                      </Text>
                    )}
                  </HitCard>
                </Paper>
              </li>
            ))}
          </ol>
        )}
      </PagedList>
      <FragmentDrawer />
    </Page>
  );
}
