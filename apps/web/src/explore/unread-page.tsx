import { Button, Progress } from '@mantine/core';
import { IconChecks } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { count, formatNumber } from '../ui/format';
import { Page } from '../ui/page';
import { Empty } from '../ui/states';
import { HitList, HITS_PER_PAGE } from './hit-list';
import { SearchBox, useSearchWords } from './search-box';

const MOST_PER_REQUEST = 1000;

export default function UnreadPage(): ReactNode {
  const { params, state, canWrite } = useCase();
  const q = useSearchWords();
  const unread = usePaged(
    routes.listUnread,
    { params, query: { q, limit: HITS_PER_PAGE } },
    { staleTime: 0 },
  );
  const record = useAction(routes.recordReading);
  const total = unread.first?.total;
  const fragmentIds = unread.items.slice(0, MOST_PER_REQUEST).map(({ id }) => id);
  const markRead = canWrite && fragmentIds.length > 0 && (
    <Button
      variant="default"
      leftSection={<IconChecks size={16} />}
      loading={record.isPending}
      onClick={() => record.mutate({ params, body: { fragmentIds } })}
    >
      Mark {fragmentIds.length === 1 ? 'it' : `these ${fragmentIds.length}`} as read
    </Button>
  );
  const summary = q
    ? `${count(total ?? 0, 'unread fragment')} with those words`
    : `${formatNumber(total ?? 0)} of ${count(state.fragmentCount, 'fragment')} unread`;
  return (
    <Page
      title="Unread"
      description="Fragments that no run has visited and no analyst has opened. What a finding overlooks is most likely here."
      actions={markRead}
    >
      <SearchBox label="Filter by words" />
      {!q && total !== undefined && state.fragmentCount > 0 && (
        <Progress aria-label="Share read" value={100 - (100 * total) / state.fragmentCount} />
      )}
      <HitList
        paged={unread}
        summary={summary}
        empty={
          <Empty icon={IconChecks} title={q ? 'Nothing unread holds those words' : 'Nothing is unread'} />
        }
      />
    </Page>
  );
}
