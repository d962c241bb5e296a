import { Switch, Text } from '@mantine/core';
import { type ResearchConsent, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { Section } from '../ui/page';

export function ConsentSection({ serviceUrl, allowed }: ResearchConsent): ReactNode {
  const { params, canAdminister } = useWorkspace();
  const consent = useAction(routes.setResearchConsent);
  if (serviceUrl === null) {
    return (
      <Section
        title="Not set up"
        description="Web research goes through Firecrawl. The server’s operator turns it on by setting FIRECRAWL_API_KEY."
      />
    );
  }
  return (
    <Section
      title="Consent"
      description={`Research questions and page addresses that analysts type are sent to Firecrawl at ${serviceUrl}, which passes them on to search engines and to the sites themselves. A case’s evidence is never sent.`}
    >
      {canAdminister ? (
        <Switch
          label="Allow web research in this workspace"
          checked={consent.isPending ? consent.variables.body.allowed : allowed}
          onChange={(event) => consent.mutate({ params, body: { allowed: event.currentTarget.checked } })}
        />
      ) : (
        <Text size="sm">An admin of this workspace has to allow it first.</Text>
      )}
    </Section>
  );
}
