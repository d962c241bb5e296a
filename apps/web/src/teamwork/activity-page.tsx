import { Anchor, Paper, Text } from '@mantine/core';
import { IconActivity } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { formatMoment } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, DataTable, PagedList } from '../ui/paged';
import { Empty } from '../ui/states';
import { type ActivityLine, describeActivity } from './describe-activity';

function Line({ line: { sentence, page, times } }: { line: ActivityLine }): ReactNode {
  const { params, path } = useCase();
  const run = useApi(routes.listRuns, { params }).data?.items.find(({ id }) => page === `runs/${id}`);
  return (
    <>
      {page === undefined ? (
        sentence
      ) : (
        <Anchor component={Link} to={`${path}/${page}`} inherit underline="always">
          {sentence}
        </Anchor>
      )}
      {times > 1 && (
        <Text span inherit c="dimmed" ml="xs">
          {times} times
        </Text>
      )}
      {run && (
        <Text size="xs" c="dimmed" lineClamp={1} dir="auto">
          {run.request.question}
        </Text>
      )}
    </>
  );
}

const columns: Column<ActivityLine>[] = [
  { header: 'What happened', cell: (line) => <Line line={line} /> },
  { header: 'When', width: 180, cell: ({ createdAt }) => formatMoment(createdAt) },
];

export default function ActivityPage(): ReactNode {
  const events = usePaged(routes.listActivity, { params: useCase().params, query: { limit: 300 } });
  const empty = (
    <Paper>
      <Empty icon={IconActivity} title="Nothing has happened yet" />
    </Paper>
  );
  return (
    <Page title="Activity" description="What this case’s members are doing, newest first, as it happens.">
      <PagedList paged={events} empty={empty}>
        {(items) => <DataTable label="Activity" columns={columns} items={describeActivity(items)} />}
      </PagedList>
    </Page>
  );
}
