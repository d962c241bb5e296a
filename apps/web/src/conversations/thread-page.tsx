import { Button, Checkbox, Stack } from '@mantine/core';
import { routes, routeUrl } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link, useLocation, useParams } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { ExportButton } from '../chronology/timeline-frame';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { count, shorten } from '../ui/format';
import { Page } from '../ui/page';
import { PagedList } from '../ui/paged';
import { useUrlState } from '../ui/use-url-state';
import { MessageCard } from './message-card';
import { changesMessages, describeSeen, useMessageFilter } from './message-filters';
import { NoMessages } from './no-messages';

const withoutPrefixes = (subject?: string | null): string | undefined =>
  subject?.replace(/^(?:\p{L}{1,4}: ?)+/u, '').toLowerCase();

export default function ThreadPage(): ReactNode {
  const { params, path } = useCase();
  const { fragmentId = '' } = useParams();
  const { search } = useLocation();
  const chosen = useMessageFilter();
  const [isNarrowed, setNarrowed] = useUrlState('only');
  const filter = isNarrowed ? chosen : {};
  const messages = usePaged(
    routes.getThread,
    { params: { ...params, fragmentId }, query: filter },
    { refreshOn: changesMessages },
  );
  const thread = messages.first?.thread;
  const actions = (
    <>
      <Button component={Link} to={{ pathname: `${path}/timeline/threads`, search }} variant="default">
        All threads
      </Button>
      <ExportButton
        url={routeUrl(routes.exportMessages, { params, query: { ...filter, thread: fragmentId } })}
      />
    </>
  );
  return (
    <Page
      title={shorten(thread?.subject ?? 'Thread', 140)}
      description={
        thread &&
        `${count(thread.messageCount, 'message')} among ${count(thread.partyCount, 'person', 'people')} · ${describeSeen(thread)}`
      }
      actions={actions}
    >
      {Object.values(chosen).some(Boolean) && (
        <Checkbox
          label="Only the messages that pass the filter"
          checked={!!isNarrowed}
          onChange={() => setNarrowed(isNarrowed ? null : 'matching')}
        />
      )}
      <PagedList paged={messages} empty={<NoMessages />}>
        {(items) => (
          <Stack component="ol" gap="xs" m={0} p={0} style={{ listStyle: 'none' }}>
            {items.map((message) => (
              <MessageCard
                key={message.id}
                message={message}
                subject={
                  message.hasText && withoutPrefixes(message.subject) === withoutPrefixes(thread?.subject)
                    ? null
                    : message.subject
                }
              />
            ))}
          </Stack>
        )}
      </PagedList>
      <FragmentDrawer />
    </Page>
  );
}
