import { Anchor, Badge, Button, Paper, Text } from '@mantine/core';
import { IconBriefcase, IconPlayerPlay, IconPlus } from '@tabler/icons-react';
import { type Case, IDEMPOTENCY_HEADER, randomKey, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { useAction, usePaged } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { capitalise, formatMoment } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { ImportCaseButton } from './import-case-button';
import { JoinCaseButton } from './join-case-button';
import { NewCaseDialog } from './new-case-dialog';

function CaseName({ item }: { item: Case }): ReactNode {
  const { path } = useWorkspace();
  return (
    <>
      {item.role ? (
        <Anchor component={Link} to={`${path}/cases/${item.id}`} fw={600} size="sm">
          {item.title}
        </Anchor>
      ) : (
        <Text fw={600} size="sm">
          {item.title}
        </Text>
      )}
      <Text size="xs" c="dimmed" lineClamp={2}>
        {item.description}
      </Text>
    </>
  );
}

const columns: Column<Case>[] = [
  { header: 'Case', cell: (item) => <CaseName item={item} /> },
  {
    header: 'Your role',
    width: 150,
    cell: (item) =>
      item.role ? <Badge color="gray">{capitalise(item.role)}</Badge> : <JoinCaseButton item={item} />,
  },
  { header: 'State', width: 100, cell: (item) => (item.closed ? 'Closed' : 'Open') },
  { header: 'Opened', width: 180, cell: (item) => formatMoment(item.createdAt) },
];

export default function CasesPage(): ReactNode {
  const { params, path, workspace, canContribute } = useWorkspace();
  const navigate = useNavigate();
  const [creating, setCreating] = useState(false);
  const cases = usePaged(routes.listCases, { params });
  const open = ({ id }: Case): void => void navigate(`${path}/cases/${id}`);
  const [demoKey] = useState(randomKey);
  const demo = useAction(routes.createDemoCase, { onSuccess: open });

  const first = cases.query.isSuccess && cases.items.length === 0;
  const demoButton = canContribute && (
    <Button
      variant={first ? 'filled' : 'default'}
      leftSection={<IconPlayerPlay size={16} />}
      loading={demo.isPending}
      onClick={() => demo.mutate({ params, headers: { [IDEMPOTENCY_HEADER]: demoKey } })}
    >
      Open the demo case
    </Button>
  );
  const actions = canContribute && (
    <>
      {cases.items.length > 0 && demoButton}
      <ImportCaseButton onImported={open} />
      <Button
        variant={first ? 'default' : 'filled'}
        leftSection={<IconPlus size={16} />}
        onClick={() => setCreating(true)}
      >
        New case
      </Button>
    </>
  );
  const empty = (
    <Paper>
      <Empty icon={IconBriefcase} title="No cases yet" action={demoButton}>
        A case holds the documents, questions and findings of one investigation. The demo is a short,
        fictional insurance claim that shows how it works.
      </Empty>
    </Paper>
  );
  return (
    <Page title="Cases" description={workspace.name} actions={actions}>
      <PagedTable label="Cases" paged={cases} columns={columns} empty={empty} />
      {creating && <NewCaseDialog onCreated={open} onClose={() => setCreating(false)} />}
    </Page>
  );
}
