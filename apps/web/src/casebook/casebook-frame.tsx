import type { ReactNode } from 'react';
import { type PageProps, TabbedPage } from '../ui/tabbed-page';

/** Each is a page of its own, at this path under the case's address. */
const TABS = [
  { path: 'casebook', label: 'Collected' },
  { path: 'casebook/report', label: 'Report' },
  { path: 'casebook/comments', label: 'Comments' },
];

/** The frame of the pages that share the sidebar's Casebook entry. */
export function CasebookFrame(page: PageProps): ReactNode {
  return <TabbedPage label="Casebook" tabs={TABS} {...page} />;
}
