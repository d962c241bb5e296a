import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { ConsentSection } from './consent-section';

export default function ConsentPage(): ReactNode {
  const consent = useApi(routes.getResearchConsent, { params: useWorkspace().params });
  return (
    <Page title="Web research" description="Whether analysts may add pages from the web to their cases.">
      <Loaded query={consent}>{(data) => <ConsentSection {...data} />}</Loaded>
    </Page>
  );
}
