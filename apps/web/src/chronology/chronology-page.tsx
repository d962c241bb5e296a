import { Button, Checkbox, Group, Paper, Select, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconCalendarOff, IconPlus } from '@tabler/icons-react';
import {
  type CaseEvent,
  type Chronology,
  type ChronologyEvent,
  type ChronologyFilter,
  describeOffset,
  describePeriod,
  routes,
  routeUrl,
} from '@trails/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { EntitySelect } from '../chart/entity-select';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { SearchBox, useSearchWords } from '../explore/search-box';
import { count } from '../ui/format';
import { PagedList } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import classes from './chronology.module.css';
import { AddEventDialog } from './event-dialog';
import { EventLine } from './event-line';
import { PeriodBars, useSpan } from './period-bars';
import { ExportButton, TimelineFrame } from './timeline-frame';

const EVENTS_PER_PAGE = 50;
const SHOWN: Record<ChronologyFilter['show'], string> = {
  all: 'All events',
  timed: 'With a time of day',
  text: 'Told in a text',
  documents: 'Documents’ own dates',
  pinned: 'Pinned',
  dismissed: 'Dismissed',
};
const weekdays = new Intl.DateTimeFormat('en-GB', { weekday: 'long', timeZone: 'UTC' });

const changesEvents = ({ type }: CaseEvent): boolean => /^(document|chronology|entit)/.test(type);

function summarise({ total, undated, offset }: Chronology): string {
  return [
    `${count(total, 'entry', 'entries')}, counting reprints.`,
    undated > 0 && `${count(undated, 'fragment')} with no date left out.`,
    offset !== null && `Days, and times whose zone is unknown, are placed in ${describeOffset(offset)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function Days({ events, offset }: { events: ChronologyEvent[]; offset: number | null }): ReactNode {
  const days = new Map<string, ChronologyEvent[]>();
  for (const event of events) days.set(event.period, [...(days.get(event.period) ?? []), event]);
  return Array.from(days, ([period, ofDay]) => (
    <section key={period}>
      <Title order={2} size="h4" className={classes.day}>
        {period.length === 10 && `${weekdays.format(new Date(period))} `}
        {describePeriod(period)}
      </Title>
      <Paper component="ol" className={classes.list}>
        {ofDay.map((event) => (
          <EventLine key={event.id} event={event} offset={offset} />
        ))}
      </Paper>
    </section>
  ));
}

export default function ChronologyPage(): ReactNode {
  const { params, canWrite } = useCase();
  const [[entity, setEntity], [shown, setShown], [rows, setRows]] = [
    useUrlState('entity'),
    useUrlState('show'),
    useUrlState('rows'),
  ];
  const [isAdding, adding] = useDisclosure();
  const show = (Object.hasOwn(SHOWN, shown ?? '') ? shown : 'all') as keyof typeof SHOWN;
  const filter = {
    q: useSearchWords(),
    entity: entity ?? undefined,
    ...useSpan(),
    show,
    rows: rows ? 'exclude' : 'include',
  } as const;
  const events = usePaged(
    routes.getChronology,
    { params, query: { ...filter, limit: EVENTS_PER_PAGE } },
    { refreshOn: changesEvents },
  );
  const { first } = events;
  const actions = (
    <>
      <ExportButton url={routeUrl(routes.exportChronology, { params, query: filter })} />
      {canWrite && (
        <Button leftSection={<IconPlus size={15} />} onClick={adding.open}>
          Add an event
        </Button>
      )}
    </>
  );
  return (
    <TimelineFrame tab="timeline" actions={actions}>
      <Group gap="xs">
        <SearchBox label="Filter by words" width={270} />
        <EntitySelect
          aria-label="Person, organisation or place"
          placeholder="Person, organisation or place"
          w={250}
          clearable
          clearButtonProps={{ 'aria-label': 'Show everyone' }}
          value={entity ? (first?.entity ?? { id: entity, label: '…', type: 'other' }) : null}
          onChange={(chosen) => setEntity(chosen?.id ?? null)}
        />
        <Select
          aria-label="Events to show"
          w={200}
          allowDeselect={false}
          data={Object.entries(SHOWN).map(([value, label]) => ({ value, label }))}
          value={show}
          onChange={(value) => setShown(value === 'all' ? null : value)}
        />
        <Checkbox label="Rows of tables" checked={!rows} onChange={() => setRows(rows ? null : 'exclude')} />
      </Group>
      <PeriodBars periods={first?.periods} summary={first && summarise(first)} />
      <PagedList paged={events} empty={<Empty icon={IconCalendarOff} title="No events here" />}>
        {(items) => <Days events={items} offset={first?.offset ?? null} />}
      </PagedList>
      {isAdding && <AddEventDialog onClose={adding.close} />}
      <FragmentDrawer />
    </TimelineFrame>
  );
}
