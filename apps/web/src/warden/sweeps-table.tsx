import { Badge, Text, TextInput } from '@mantine/core';
import { IconBriefcase } from '@tabler/icons-react';
import { routes, type SweepStatus } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useApi, usePaged } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { count, formatBytes, formatMoment, formatNumber, momentOf } from '../ui/format';
import { type Column, PagedTable } from '../ui/paged';
import { Empty, Loaded } from '../ui/states';
import { MeasureButton } from './measure-button';
import { FRESH, POLL_MS } from './refresh';

const DEFAULT_AGE_MS = 90 * 86_400_000;

function State({ fault, queued, overdue, sweptAt }: SweepStatus): ReactNode {
  if (fault) {
    return (
      <>
        <Badge color="red">Broken</Badge>
        <Text size="xs">{fault}</Text>
      </>
    );
  }
  if (overdue) return <Badge color="amber">Overdue</Badge>;
  if (queued) return <Badge color="gray">Sweeping</Badge>;
  return sweptAt ? <Badge color="pine">Whole</Badge> : <Badge color="gray">Not yet swept</Badge>;
}

function PruningPreview({ caseId, before }: { caseId: string; before: string }): ReactNode {
  const preview = useApi(
    routes.previewPruning,
    { params: { ...useWorkspace().params, caseId }, query: { before } },
    FRESH,
  );
  return (
    <Loaded query={preview}>
      {({ runs, bytes, keptInQuarantine }) =>
        `This prunes ${count(runs, 'run')} and frees ${formatBytes(bytes)}. Kept in quarantine: ${keptInQuarantine}.`
      }
    </Loaded>
  );
}

function PruneButton({ caseId, title }: SweepStatus): ReactNode {
  const params = { ...useWorkspace().params, caseId };
  const [day, setDay] = useState(() => new Date(Date.now() - DEFAULT_AGE_MS).toISOString().slice(0, 10));
  const before = momentOf(day, '00:00') ?? '';
  return (
    <MeasureButton
      size="compact-sm"
      danger
      label="Prune"
      subject={title}
      onConfirm={(body) => api(routes.pruneRuns, { params, body: { ...body, before } })}
    >
      Deletes, for good, the receipts kept behind old contributions. What was checked still counts, and the
      runs that analysts see stay.
      <TextInput
        required
        label="Runs from before"
        type="date"
        value={day}
        onChange={(event) => setDay(event.currentTarget.value)}
      />
      {before && (
        <div>
          <PruningPreview caseId={caseId} before={before} />
        </div>
      )}
    </MeasureButton>
  );
}

export function SweepsTable(): ReactNode {
  const { params, canAdminister } = useWorkspace();
  const sweeps = usePaged(routes.listSweeps, { params }, { refetchInterval: POLL_MS / 2 });
  const columns: Column<SweepStatus>[] = [
    { header: 'Case', cell: ({ title }) => title },
    { header: 'Chain', cell: (sweep) => <State {...sweep} /> },
    { header: 'Last sweep', cell: ({ sweptAt }) => sweptAt && formatMoment(sweptAt) },
    {
      header: 'Entries',
      align: 'right',
      cell: ({ entryCount }) => entryCount !== null && formatNumber(entryCount),
    },
    { header: 'Rows', align: 'right', cell: ({ rowCount }) => rowCount !== null && formatNumber(rowCount) },
    {
      header: 'Took',
      align: 'right',
      cell: ({ durationMs }) => durationMs !== null && `${formatNumber(durationMs)} ms`,
    },
    {
      header: '',
      width: 100,
      align: 'right',
      cell: (sweep) => canAdminister && <PruneButton key={sweep.caseId} {...sweep} />,
    },
  ];
  return (
    <PagedTable
      label="Sweeps"
      paged={sweeps}
      columns={columns}
      empty={<Empty icon={IconBriefcase} title="No cases" />}
    />
  );
}
