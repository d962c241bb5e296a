import { Anchor, Button, Group, List, Text, TextInput } from '@mantine/core';
import {
  formatCost,
  formatUsd,
  RESEARCH_PAGES,
  type Research,
  type ResearchRequest,
  routes,
} from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useAction, useApi, usePaged } from '../api/hooks';
import { useCase, useWorkspace } from '../app/scope';
import { baseName } from '../evidence/citation';
import { count, formatMoment } from '../ui/format';
import { Page, Section } from '../ui/page';
import { PagedList } from '../ui/paged';
import { ErrorAlert, Loaded } from '../ui/states';
import { AnalysisView } from './analysis-view';
import { ConsentSection } from './consent-section';

function ResearchForm({ serviceUrl }: { serviceUrl: string }): ReactNode {
  const { params } = useCase();
  const [typed, setTyped] = useState('');
  const start = useAction(routes.startResearch, { inlineError: true, onSuccess: () => setTyped('') });
  const text = typed.trim();
  const request: ResearchRequest = /^(https?:\/\/|www\.)\S+$/i.test(text)
    ? { kind: 'page', url: text.replace(/^www\./i, 'https://$&') }
    : { kind: 'question', question: text, pages: RESEARCH_PAGES.usual };
  const model = useApi(routes.getModelSettings, { params: useWorkspace().params }).data?.llmModel;
  const estimate = useApi(routes.estimateResearch, { params }, { enabled: Boolean(model) }).data;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate({ params, body: { request } });
      }}
    >
      <Group align="flex-end" wrap="nowrap" mb="xs">
        <TextInput
          flex={1}
          label="A question, or a page’s address"
          description={`What you type is sent to Firecrawl at ${serviceUrl}.`}
          required
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Button type="submit" loading={start.isPending}>
          {request.kind === 'page' ? 'Add the page' : 'Search the web'}
        </Button>
      </Group>
      {model && estimate && request.kind === 'question' && (
        <Text size="xs" c="dimmed" mb="xs">
          The pages found are sent to {model}, for up to about {formatCost(estimate)}.
        </Text>
      )}
      <ErrorAlert error={start.error} />
    </form>
  );
}

function describeFetching(progress: Research['progress']): string {
  const fetching = progress?.pages
    ? `Fetched ${progress.pages.done} of ${count(progress.pages.total, 'page')}…`
    : 'Waiting for Firecrawl…';
  return progress?.waitingOn ? `${fetching} Trying again shortly. ${progress.waitingOn}` : fetching;
}

function ResearchCard({
  id: researchId,
  progress,
  credits,
  request,
  status,
  failure,
  pages,
  skipped,
  analysis,
  runId,
  createdAt,
}: Research): ReactNode {
  const { path, params, canWrite } = useCase();
  const cancel = useAction(routes.cancelResearch);
  const added = `${count(pages.length, 'page')} added`;
  const state = {
    fetching: describeFetching(progress),
    analysing: `${added}, reading them…`,
    finished: added,
    failed: 'Failed',
    cancelled: 'Cancelled',
  };
  const facts = [
    formatMoment(createdAt),
    state[status],
    credits > 0 && count(credits, 'Firecrawl credit'),
    analysis && `${formatUsd(analysis.costUsd)} for ${analysis.model}`,
  ];
  const stop = status === 'fetching' && canWrite && (
    <Button
      variant="default"
      loading={cancel.isPending}
      onClick={() => cancel.mutate({ params: { ...params, researchId } })}
    >
      Cancel
    </Button>
  );
  const openRun = runId && (
    <Button component={Link} to={`${path}/runs/${runId}`} variant="default">
      Read the corridor
    </Button>
  );
  return (
    <Section
      title={request.kind === 'page' ? request.url : request.question}
      description={facts.filter(Boolean).join(' · ')}
      actions={stop || openRun}
    >
      <ErrorAlert error={failure && new Error(failure)} />
      <List size="sm" style={{ overflowWrap: 'anywhere' }}>
        {pages.map(({ documentId, name, url }) => (
          <List.Item key={documentId}>
            <Anchor component={Link} to={`${path}/documents/${documentId}`} inherit underline="always">
              {baseName(name)}
            </Anchor>{' '}
            <Text span size="xs" c="dimmed">
              {url}
            </Text>
          </List.Item>
        ))}
        {skipped.map(({ url, reason }, index) => (
          <List.Item key={index} c="dimmed">
            Left out {url}: {reason}
          </List.Item>
        ))}
      </List>
      {analysis && <AnalysisView analysis={analysis} pages={pages} />}
    </Section>
  );
}

export default function ResearchPage(): ReactNode {
  const { params, canWrite } = useCase();
  const consent = useApi(routes.getResearchConsent, { params: useWorkspace().params });
  const researches = usePaged(routes.listResearch, { params, query: { limit: 10 } });
  return (
    <Page
      title="From the web"
      description="Pages become documents of the case, each with its address, the time it was fetched and its hash. A question is then run on the whole case."
    >
      <Loaded query={consent}>
        {(data) =>
          data.allowed && data.serviceUrl ? (
            canWrite && <ResearchForm serviceUrl={data.serviceUrl} />
          ) : (
            <ConsentSection {...data} />
          )
        }
      </Loaded>
      <PagedList paged={researches} empty={null}>
        {(items) => items.map((item) => <ResearchCard key={item.id} {...item} />)}
      </PagedList>
    </Page>
  );
}
