import { Anchor, Group, Paper, SimpleGrid, Text, Title } from '@mantine/core';
import { type Exchange, type Party, routes, routeUrl } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { PeriodBars } from '../chronology/period-bars';
import { ExportButton, TimelineFrame } from '../chronology/timeline-frame';
import { count, formatNumber } from '../ui/format';
import { type Column, PagedTable } from '../ui/paged';
import { useUrlState } from '../ui/use-url-state';
import { changesMessages, describeSeen, MessageFilters, useMessageFilter } from './message-filters';
import { NoMessages } from './no-messages';

const TOP_PARTIES = 5;

function Choose({ party, as }: { party: Party; as: 'from' | 'to' }): ReactNode {
  const [, choose] = useUrlState(as);
  return (
    <Anchor
      component="button"
      size="sm"
      c="inherit"
      ta="left"
      title={`Only messages ${as} them`}
      onClick={() => choose(party.id)}
    >
      {party.label}
    </Anchor>
  );
}

/** A count that opens the messages which it counts. */
function Messages({
  total,
  from,
  to,
  isAlone,
}: {
  total: number;
  from: Party;
  to: Party;
  isAlone?: boolean;
}): ReactNode {
  const { path } = useCase();
  const search = new URLSearchParams(useSearchParams()[0]);
  search.set('from', from.id);
  search.set('to', to.id);
  if (isAlone) search.set('maxRecipients', '1');
  if (total === 0) return 0;
  return (
    <Anchor
      component={Link}
      to={`${path}/timeline/threads?${search}`}
      size="sm"
      fw={600}
      aria-label={`${count(total, 'message')} from ${from.label} to ${to.label}${isAlone ? ' alone' : ''}`}
    >
      {formatNumber(total)}
    </Anchor>
  );
}

const columns: Column<Exchange>[] = [
  { header: 'Sender', cell: ({ from }) => <Choose party={from} as="from" /> },
  { header: 'Recipient', cell: ({ to }) => <Choose party={to} as="to" /> },
  {
    header: 'Messages',
    width: 100,
    align: 'right',
    cell: (each) => <Messages total={each.count} from={each.from} to={each.to} />,
  },
  {
    header: 'To them alone',
    width: 130,
    align: 'right',
    cell: ({ aloneCount, from, to }) => <Messages total={aloneCount} from={from} to={to} isAlone />,
  },
  {
    header: 'Sent back',
    width: 100,
    align: 'right',
    cell: ({ backCount, from, to }) => <Messages total={backCount} from={to} to={from} />,
  },
  { header: 'When', width: 245, cell: describeSeen },
];

function TopParties({ title, role }: { title: string; role: 'sender' | 'recipient' }): ReactNode {
  const query = { ...useMessageFilter(), role, limit: TOP_PARTIES };
  const { data } = useApi(
    routes.listCorrespondents,
    { params: useCase().params, query },
    { refreshOn: changesMessages },
  );
  if (!data?.total) return null;
  return (
    <Paper component="section" aria-label={title} p="sm">
      <Title order={2} size="h5" mb={4}>
        {title} ({formatNumber(data.total)})
      </Title>
      {data.items.map((party) => (
        <Group key={party.id} justify="space-between" wrap="nowrap">
          <Choose party={party} as={role === 'sender' ? 'from' : 'to'} />
          <Text size="sm" c="dimmed">
            {formatNumber(role === 'sender' ? party.sentCount : party.receivedCount)}
          </Text>
        </Group>
      ))}
    </Paper>
  );
}

export default function ExchangesPage(): ReactNode {
  const { params } = useCase();
  const filter = useMessageFilter();
  const exchanges = usePaged(
    routes.listExchanges,
    { params, query: { ...filter, limit: 50 } },
    { refreshOn: changesMessages },
  );
  const { first } = exchanges;
  return (
    <TimelineFrame
      tab="timeline/exchanges"
      actions={<ExportButton url={routeUrl(routes.exportExchanges, { params, query: filter })} />}
    >
      <MessageFilters chosen={first?.chosen} />
      <PeriodBars
        periods={first?.periods}
        summary={
          first &&
          `${count(first.messageCount, 'message')}, between ${count(first.total, 'pair')} of sender and recipient.`
        }
      />
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <TopParties title="Senders" role="sender" />
        <TopParties title="Recipients" role="recipient" />
      </SimpleGrid>
      <PagedTable label="Who wrote to whom" paged={exchanges} columns={columns} empty={<NoMessages />} />
    </TimelineFrame>
  );
}
