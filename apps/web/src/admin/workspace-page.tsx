import { Progress, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { type Case, routes, type WorkspaceSummary } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, useApi, usePaged } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { formatBytes, formatMoment, formatNumber } from '../ui/format';
import { Page, Section } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { RenameForm } from '../ui/rename-form';
import { Loaded } from '../ui/states';
import { CloseCaseButton, DeleteCaseButton } from './case-lifecycle';
import { OcrSection } from './ocr-section';

function Figure({
  label,
  value,
  children,
}: {
  label: string;
  value: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack gap={4}>
      <h3 className="eyebrow">{label}</h3>
      <Text fw={600}>{value}</Text>
      <Text size="xs" c="dimmed" component="div">
        {children}
      </Text>
    </Stack>
  );
}

function QuotasSection({ summary: { quotas, usage } }: { summary: WorkspaceSummary }): ReactNode {
  const storageBytes = quotas.storageMegabytes * 1e6;
  return (
    <Section title="Quotas" description="The server’s operator sets them.">
      <SimpleGrid cols={3} spacing="xl">
        <Figure label="Storage" value={`${formatBytes(usage.storageBytes)} of ${formatBytes(storageBytes)}`}>
          <Progress
            mt={6}
            aria-label="Storage used"
            value={Math.round((100 * usage.storageBytes) / storageBytes)}
          />
        </Figure>
        <Figure label="Requests" value={`${formatNumber(quotas.requestsPerMinute)} a minute`}>
          One person may use half.
        </Figure>
        <Figure label="Jobs" value={`${formatNumber(quotas.concurrentJobs)} runs at once`}>
          More wait their turn. {formatNumber(usage.pendingJobs)} in progress or waiting now.
        </Figure>
      </SimpleGrid>
    </Section>
  );
}

const columns: Column<Case>[] = [
  { header: 'Case', cell: ({ title }) => title },
  { header: 'State', width: 100, cell: ({ closed }) => (closed ? 'Closed' : 'Open') },
  { header: 'Opened', width: 180, cell: ({ createdAt }) => formatMoment(createdAt) },
  {
    header: '',
    width: 190,
    align: 'right',
    cell: (item) => (
      <>
        <CloseCaseButton item={item} size="compact-sm" variant="subtle" />
        <DeleteCaseButton item={item} size="compact-sm" variant="subtle" />
      </>
    ),
  },
];

export default function WorkspacePage(): ReactNode {
  const { params, workspace } = useWorkspace();
  const summary = useApi(routes.getWorkspace, { params });
  const cases = usePaged(routes.listCases, { params });
  const rename = useAction(routes.renameWorkspace, { done: 'The workspace is renamed.' });
  return (
    <Page title="Workspace">
      <Loaded query={summary}>
        {(loaded) => (
          <>
            <Section title="General">
              <RenameForm
                label="Workspace name"
                name={workspace.name}
                loading={rename.isPending}
                onSave={(name) => rename.mutate({ params, body: { name } })}
              />
            </Section>
            <OcrSection />
            <QuotasSection summary={loaded} />
            {cases.items.length > 0 && <Title order={2}>All cases</Title>}
            <PagedTable label="All cases" paged={cases} columns={columns} empty={null} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
