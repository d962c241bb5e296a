import { Stack, Tabs } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { useCase } from '../app/scope';
import { Page } from './page';

export type PageProps = ComponentProps<typeof Page>;

/** The frame of pages that share one entry of the sidebar. Each tab is a page at its path under the case's address. */
export function TabbedPage({
  label,
  tabs,
  children,
  ...page
}: PageProps & { label: string; tabs: { path: string; label: string }[] }): ReactNode {
  const { path } = useCase();
  const { pathname } = useLocation();
  const navigate = useNavigate();
  const current = tabs.findLast((tab) => pathname.startsWith(`${path}/${tab.path}`)) ?? tabs[0];
  return (
    <Page {...page}>
      <Tabs
        value={current.path}
        onChange={(tab) => void navigate(`${path}/${tab}`)}
        activateTabWithKeyboard={false}
      >
        <Tabs.List aria-label={label}>
          {tabs.map((tab) => (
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
