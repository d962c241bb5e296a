import { Anchor, Button, Paper, SegmentedControl, Text } from '@mantine/core';
import { IconRoute } from '@tabler/icons-react';
import { describeScope, type ListedRun, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { tierLabel } from '../models/tier-label';
import { count, formatMoment, formatSourceDate, shorten } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { describeSuppressed } from '../what-if/describe-suppressed';
import { RunBadges } from './run-status';

/** All that can differ between two runs of one question. */
function describeChoices({ request, scoring, status, tick }: ListedRun): string {
  const choices = [
    `Seed ${shorten(request.seed, 24)}`,
    tierLabel(scoring.tier, scoring.model),
    status === 'paused' ? `At tick ${tick}` : request.ticks && count(request.ticks, 'tick'),
    request.start && 'From a picked start',
    describeScope(request.scope, formatSourceDate),
  ];
  return choices.filter(Boolean).join(' · ');
}

function Question({ run }: { run: ListedRun }): ReactNode {
  return (
    <div style={{ overflowWrap: 'anywhere' }}>
      <Anchor component={Link} to={run.id} size="sm" lineClamp={2} dir="auto">
        {run.request.question}
      </Anchor>
      {run.leftOut.length > 0 && (
        <Text size="sm">Without {describeSuppressed({ request: run.request, fragments: run.leftOut })}</Text>
      )}
      <Text size="xs" c="dimmed" lineClamp={3}>
        {describeChoices(run)}
      </Text>
    </div>
  );
}

function Started({ run: { createdAt, hash } }: { run: ListedRun }): ReactNode {
  return (
    <>
      {formatMoment(createdAt)}
      {hash && (
        <Text size="xs" c="dimmed">
          Hash {hash.slice(0, 12)}
        </Text>
      )}
    </>
  );
}

const columnsFor = (concludedIds: string[] = []): Column<ListedRun>[] => [
  { header: 'Question', cell: (run) => <Question run={run} /> },
  {
    header: 'Status',
    width: 170,
    cell: (run) => <RunBadges run={run} answer={run.answer} isConcluded={concludedIds.includes(run.id)} />,
  },
  { header: 'By', width: 130, cell: (run) => run.author.name },
  { header: 'Started', width: 170, cell: (run) => <Started run={run} /> },
];

export default function RunsPage(): ReactNode {
  const { params, path } = useCase();
  const [shown, setShown] = useUrlState('archived');
  const archived = shown === 'true' ? 'true' : 'false';
  const runs = usePaged(routes.listRuns, { params, query: { archived, limit: 50 } });
  const concluded = useApi(routes.listConcludedRuns, { params }, { staleTime: 0 }).data?.runIds;
  const filter = (
    <SegmentedControl
      aria-label="Show runs"
      data={[
        { value: 'false', label: 'Current' },
        { value: 'true', label: 'Archived' },
      ]}
      value={archived}
      onChange={(value) => setShown(value === 'true' ? value : null)}
    />
  );
  const ask = (
    <Button component={Link} to={path} variant="default">
      Ask a question
    </Button>
  );
  const empty = (
    <Paper>
      <Empty icon={IconRoute} title={archived === 'true' ? 'No archived runs' : 'No runs yet'} action={ask} />
    </Paper>
  );
  return (
    <Page
      title="Runs"
      description="Every search made in this case. Each replays exactly as it happened."
      actions={filter}
    >
      <PagedTable label="Runs" paged={runs} columns={columnsFor(concluded)} empty={empty} />
    </Page>
  );
}
