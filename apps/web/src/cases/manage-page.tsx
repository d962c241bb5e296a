import type { ReactNode } from 'react';
import { TablesSection } from '../finding/tables-section';
import { CaseSections } from '../teamwork/case-sections';
import { Page } from '../ui/page';
import { ExportSection } from './export-section';
import { ProblemsSection } from './problems-section';
import { ResetSection } from './reset-section';

export default function ManagePage(): ReactNode {
  return (
    <Page title="Manage this case">
      <ProblemsSection />
      <ExportSection />
      <TablesSection />
      <ResetSection />
      <CaseSections />
    </Page>
  );
}
