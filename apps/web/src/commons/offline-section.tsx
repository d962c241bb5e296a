import { Badge, Button, Code } from '@mantine/core';
import { type ContributionStatus, routes, type SubmittedRun } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { capitalise, formatMoment, shorten } from '../ui/format';
import { Section } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { saveFile } from '../ui/save-file';

const STATUS_COLOURS: Partial<Record<ContributionStatus, string>> = { counted: 'pine', quarantined: 'red' };

const columns: Column<SubmittedRun>[] = [
  { header: 'Question', cell: ({ question }) => (question === null ? 'Pruned' : shorten(question, 140)) },
  { header: 'By', width: 160, cell: ({ contributor }) => contributor.name },
  { header: 'Submitted', width: 170, cell: ({ createdAt }) => formatMoment(createdAt) },
  {
    header: 'Status',
    width: 140,
    cell: ({ status }) =>
      status && <Badge color={STATUS_COLOURS[status] ?? 'gray'}>{capitalise(status)}</Badge>,
  },
];

const STEPS = `trails login ${location.origin}
trails search case.snapshot --question "…" --record runs.jsonl
trails submit runs.jsonl`;

export function OfflineSection(): ReactNode {
  const { params, state, canExport } = useCase();
  const submissions = usePaged(routes.listSubmissions, { params, query: { limit: 20 } });
  const download = useAction(routes.downloadSnapshot, {
    onSuccess: (content) => saveFile('case.snapshot', content),
  });
  return (
    <Section
      title="Work offline"
      description="A snapshot holds the text of all this case’s evidence. Runs made on it enter the commons once the Warden has walked them again."
      actions={
        <Button
          variant="default"
          disabled={!canExport || state.fragmentCount === 0}
          loading={download.isPending}
          onClick={() => download.mutate({ params })}
        >
          Download snapshot
        </Button>
      }
    >
      <Code block>{STEPS}</Code>
      <PagedTable label="Submitted runs" paged={submissions} columns={columns} empty={null} />
    </Section>
  );
}
