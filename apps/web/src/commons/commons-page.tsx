import { Alert, Text } from '@mantine/core';
import { IconAlertTriangle, IconBookmark } from '@tabler/icons-react';
import { type CommonsSummary, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { count } from '../ui/format';
import { Page, Section } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { DisputesSection } from './disputes-section';
import { OfflineSection } from './offline-section';
import { formatShare, Shares } from './shares';

/** Above this share, the team's memory is mostly one person's view. */
const DOMINANT_SHARE = 2 / 3;

function Concentration({ version, holdings }: CommonsSummary): ReactNode {
  if (version === null) {
    return (
      <Empty icon={IconAlertTriangle} title="The commons is not in use">
        This case’s ledger is damaged. Every run is cold until an operator restores it.
      </Empty>
    );
  }
  if (holdings.length === 0) {
    return (
      <Empty icon={IconBookmark} title="Nothing here yet">
        Ask a question, then mark what matters and what does not. The next related run starts from there.
      </Empty>
    );
  }
  const [largest] = holdings;
  const total = (kind: 'runs' | 'marks'): number => holdings.reduce((sum, holding) => sum + holding[kind], 0);
  return (
    <>
      {holdings.length > 1 && largest.share > DOMINANT_SHARE && (
        <Alert color="amber" p="sm" role="note">
          {largest.contributor.name} holds {formatShare(largest.share)} of the commons. Run cold to see a
          question without it.
        </Alert>
      )}
      <Shares label="Holdings" shares={holdings} />
      <Text size="xs" c="dimmed">
        Commons version {version}: {count(total('runs'), 'run')} and {count(total('marks'), 'mark')}.
      </Text>
    </>
  );
}

export default function CommonsPage(): ReactNode {
  const summary = useApi(routes.getCommons, { params: useCase().params });
  return (
    <Page
      title="Commons"
      description="What this team’s runs found and its people marked. It steers later runs on related questions, and leaves all others alone."
    >
      <Section
        title="Who holds it"
        description="Shares of all deposits, faded by age. In a run, one person counts on a fragment as one mark and one run at most, however much they hold."
      >
        <Loaded query={summary}>{(data) => <Concentration {...data} />}</Loaded>
      </Section>
      <DisputesSection />
      <OfflineSection />
    </Page>
  );
}
