import { Anchor, Button, Paper, SegmentedControl } from '@mantine/core';
import { IconRoute } from '@tabler/icons-react';
import { type ListedRun, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { formatMoment } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { RunBadges } from './run-status';

const columns: Column<ListedRun>[] = [
  {
    header: 'Question',
    cell: (run) => (
      <Anchor component={Link} to={run.id} size="sm" lineClamp={2}>
        {run.request.question}
      </Anchor>
    ),
  },
  { header: 'Status', width: 210, cell: (run) => <RunBadges run={run} answer={run.answer} /> },
  { header: 'By', width: 150, cell: (run) => run.author.name },
  { header: 'Started', width: 170, cell: (run) => formatMoment(run.createdAt) },
];

export default function RunsPage(): ReactNode {
  const { params, path } = useCase();
  const [shown, setShown] = useUrlState('archived');
  const archived = shown === 'true' ? 'true' : 'false';
  const runs = usePaged(routes.listRuns, { params, query: { archived, limit: 50 } });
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
      <PagedTable label="Runs" paged={runs} columns={columns} empty={empty} />
    </Page>
  );
}
