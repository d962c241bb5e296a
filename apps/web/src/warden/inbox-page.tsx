import { Badge, Button, Text } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import { type Notice, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { formatMoment } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { WorkspaceLink } from './labels';
import { RevertContributor } from './revert-contributor';
import { useNotices } from './use-notices';
import { WebhookSection } from './webhook-section';

const IDS_PER_REQUEST = 1000;

const columns: Column<Notice>[] = [
  { header: 'State', width: 80, cell: ({ unread }) => unread && <Badge color="red">New</Badge> },
  { header: 'When', width: 170, cell: ({ createdAt }) => formatMoment(createdAt) },
  {
    header: 'Notice',
    cell: ({ text, about, unread }) => (
      <>
        <Text size="sm" fw={unread ? 600 : 400}>
          {text}
        </Text>
        {about && (
          <Text size="sm">
            <WorkspaceLink to={`contributors/${about.personId}`}>
              <bdi>{about.name}</bdi>
            </WorkspaceLink>{' '}
            ({about.email}), in {about.caseTitle ?? 'a deleted case'}
          </Text>
        )}
      </>
    ),
  },
  {
    header: '',
    width: 160,
    align: 'right',
    cell: ({ recordId, about }) =>
      about ? (
        <RevertContributor
          userId={about.personId}
          name={about.name}
          opener="Preview a revert"
          size="compact-sm"
        />
      ) : recordId ? (
        <WorkspaceLink to={`warden/records/${recordId}`}>Open the record</WorkspaceLink>
      ) : (
        <WorkspaceLink to="warden?tab=sweeps">See the sweeps</WorkspaceLink>
      ),
  },
];

export default function InboxPage(): ReactNode {
  const { params, canAdminister } = useWorkspace();
  const notices = useNotices();
  const markRead = useAction(routes.markNoticesRead);
  const ids = notices.items.flatMap(({ id, unread }) => (unread ? [id] : [])).slice(0, IDS_PER_REQUEST);
  const empty = (
    <Empty icon={IconInbox} title="Nothing to report">
      Quarantines, tampering, overdue sweeps and marks that stand out arrive here.
    </Empty>
  );
  return (
    <Page
      title="Inbox"
      description="What the Warden has to tell admins and reviewers."
      actions={
        <Button
          variant="default"
          disabled={ids.length === 0}
          onClick={() => markRead.mutate({ params, body: { ids } })}
        >
          Mark as read
        </Button>
      }
    >
      <PagedTable label="Notices" paged={notices} columns={columns} empty={empty} />
      {canAdminister && <WebhookSection />}
    </Page>
  );
}
