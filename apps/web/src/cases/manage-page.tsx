import type { ReactNode } from 'react';
import { caseSections } from '../app/slots';
import { Page } from '../ui/page';
import { Slot } from '../ui/slot';

export default function ManagePage(): ReactNode {
  return (
    <Page title="Manage this case">
      <Slot of={caseSections} props={{}} />
    </Page>
  );
}
