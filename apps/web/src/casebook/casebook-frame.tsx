import { Stack, Tabs } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { useCase } from '../app/scope';
import { Page } from '../ui/page';

/** Each is a page of its own, at this path under the case's address. */
const TABS = [
  { path: 'casebook', label: 'Collected' },
  { path: 'casebook/report', label: 'Report' },
  { path: 'casebook/comments', label: 'Comments' },
];

/** The frame of the pages that share the sidebar's Casebook entry. */
export function CasebookFrame({ children, ...page }: ComponentProps<typeof Page>): ReactNode {
  const { path } = useCase();
  const { pathname } = useLocation();
  const navigate = useNavigate();
  const current = TABS.findLast((tab) => pathname.startsWith(`${path}/${tab.path}`)) ?? TABS[0];
  return (
    <Page {...page}>
      <Tabs
        value={current.path}
        onChange={(tab) => void navigate(`${path}/${tab}`)}
        activateTabWithKeyboard={false}
      >
        <Tabs.List aria-label="Casebook">
          {TABS.map((tab) => (
            <Tabs.Tab key={tab.path} value={tab.path}>
              {tab.label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={current.path} pt="lg">
          <Stack gap="lg">{children}</Stack>
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
