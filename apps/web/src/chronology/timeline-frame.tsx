import { Button, Tabs } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { useCase } from '../app/scope';
import { Page } from '../ui/page';

const TABS = {
  timeline: ['Chronology', 'Events by the times that the texts give, and by the documents’ own dates.'],
  'timeline/threads': [
    'Mail and chats',
    'Each conversation in order. A message that is quoted or stored twice counts once.',
  ],
  'timeline/exchanges': ['Who wrote to whom', 'How often and when, from each sender to each recipient.'],
};
/** The filters that mean the same on every tab, or on both of the messages'. */
const SHARED = ['q', 'since', 'until', 'from', 'to', 'with', 'maxRecipients'];

interface FrameProps {
  tab: keyof typeof TABS;
  actions: ReactNode;
  children: ReactNode;
}

export function TimelineFrame({ tab, actions, children }: FrameProps): ReactNode {
  const { path } = useCase();
  const navigate = useNavigate();
  const kept = new URLSearchParams([...useSearchParams()[0]].filter(([name]) => SHARED.includes(name)));
  return (
    <Page title="Timeline" description={TABS[tab][1]} actions={actions}>
      <Tabs
        value={tab}
        onChange={(page) => void navigate({ pathname: `${path}/${page}`, search: kept.toString() })}
      >
        <Tabs.List>
          {Object.entries(TABS).map(([page, [label]]) => (
            <Tabs.Tab key={page} value={page}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel
          value={tab}
          pt="md"
          display="grid"
          style={{ gap: 16, gridTemplateColumns: 'minmax(0, 1fr)' }}
        >
          {children}
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}

export function ExportButton({ url }: { url: string }): ReactNode {
  if (!useCase().canExport) return null;
  return (
    <Button component="a" href={url} download variant="default" leftSection={<IconDownload size={15} />}>
      Export CSV
    </Button>
  );
}
