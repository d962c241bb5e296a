import type { ReactNode } from 'react';
import { type PageProps, TabbedPage } from '../ui/tabbed-page';

const TABS = [
  { path: 'search', label: 'Text' },
  { path: 'search/tables', label: 'Tables' },
  { path: 'search/cross-match', label: 'Cross-match' },
];

export function SearchFrame(page: PageProps): ReactNode {
  return <TabbedPage label="Search" tabs={TABS} wide {...page} />;
}
