import { Anchor, Select, Text } from '@mantine/core';
import { routes, routeUrl, type Thread, threadOrderSchema } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { PeriodBars } from '../chronology/period-bars';
import { ExportButton, TimelineFrame } from '../chronology/timeline-frame';
import { count, formatNumber } from '../ui/format';
import { type Column, PagedTable } from '../ui/paged';
import { useUrlState } from '../ui/use-url-state';
import { changesMessages, describeSeen, MessageFilters, useMessageFilter } from './message-filters';
import { NoMessages } from './no-messages';
import { threadPath } from './thread-action';

const ORDERS = [
  { value: 'earliest', label: 'Earliest first' },
  { value: 'latest', label: 'Latest first' },
  { value: 'longest', label: 'Longest first' },
];

function Subject({ id, subject, senders }: Thread): ReactNode {
  const to = { pathname: threadPath(useCase().path, id), search: useLocation().search };
  return (
    <>
      <Anchor component={Link} to={to} size="sm" fw={600} dir="auto">
        {subject ?? 'No subject'}
      </Anchor>
      <Text size="xs" c="dimmed" lineClamp={1}>
        {senders.map(({ label }) => label).join(', ')}
      </Text>
    </>
  );
}

const columns: Column<Thread>[] = [
  { header: 'Subject and senders', cell: (thread) => <Subject {...thread} /> },
  {
    header: 'Messages',
    width: 110,
    align: 'right',
    cell: ({ matchCount, messageCount }) =>
      [...new Set([matchCount, messageCount])].map(formatNumber).join(' of '),
  },
  { header: 'People', width: 90, align: 'right', cell: ({ partyCount }) => formatNumber(partyCount) },
  { header: 'When', width: 245, cell: describeSeen },
];

export default function ThreadsPage(): ReactNode {
  const { params } = useCase();
  const filter = useMessageFilter();
  const [chosenOrder, setOrder] = useUrlState('order');
  const order = threadOrderSchema.catch('earliest').parse(chosenOrder);
  const threads = usePaged(
    routes.listThreads,
    { params, query: { ...filter, order, limit: 50 } },
    { refreshOn: changesMessages },
  );
  const { first } = threads;
  const actions = (
    <>
      <Select
        aria-label="Order"
        w={145}
        allowDeselect={false}
        data={ORDERS}
        value={order}
        onChange={setOrder}
      />
      <ExportButton url={routeUrl(routes.exportMessages, { params, query: filter })} />
    </>
  );
  return (
    <TimelineFrame tab="timeline/threads" actions={actions}>
      <MessageFilters chosen={first?.chosen} />
      <PeriodBars
        periods={first?.periods}
        summary={first && `${count(first.messageCount, 'message')} in ${count(first.total, 'thread')}.`}
      />
      <PagedTable label="Threads" paged={threads} columns={columns} empty={<NoMessages />} />
    </TimelineFrame>
  );
}
