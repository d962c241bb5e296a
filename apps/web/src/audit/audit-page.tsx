import { Badge, Button, Code, CopyButton, Group, Stack, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { IconListDetails } from '@tabler/icons-react';
import { type AuditRow, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, useApi, usePaged } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { formatMoment, sentenceCase } from '../ui/format';
import { Identity } from '../ui/identity';
import { Page, Section } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { saveFile } from '../ui/save-file';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { FilterFields, FilterInput, useFilter } from '../warden/filters';

function Actor({ actorId, actorName, actorEmail }: AuditRow): ReactNode {
  if (!actorId) return 'The server';
  return <Identity name={actorName ?? 'Someone outside this workspace'} email={actorEmail ?? actorId} />;
}

function Details({ subjectId, subjectName, subjectEmail, details }: AuditRow): ReactNode {
  const parts = Object.entries(details)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${sentenceCase(name)}: ${String(value)}`);
  return (
    <>
      {subjectName ? (
        <Identity name={subjectName} email={subjectEmail} />
      ) : (
        subjectId && <Code>{subjectId}</Code>
      )}
      <Text size="xs" c="dimmed">
        {parts.join(' · ')}
      </Text>
    </>
  );
}

const columns: Column<AuditRow>[] = [
  { header: 'No.', width: 64, align: 'right', cell: (row) => row.sequence },
  { header: 'When', width: 165, cell: (row) => formatMoment(row.createdAt) },
  {
    header: 'Who',
    cell: (row) => <Actor {...row} />,
  },
  {
    header: 'What',
    width: 210,
    cell: ({ action }) => (
      <Badge variant="light" color={action.endsWith('refused') ? 'red' : 'gray'}>
        {action}
      </Badge>
    ),
  },
  { header: 'Case', cell: (row) => row.caseTitle ?? (row.caseId && <Code>{row.caseId.slice(-8)}</Code>) },
  { header: 'Details', cell: (row) => <Details {...row} /> },
];

function OfflineCheck(): ReactNode {
  const { params } = useWorkspace();
  const key = useApi(routes.getAuditCheckpoint, { params }).data?.keys.at(-1)?.publicKey ?? '';
  // The command names the checkpoint that this browser took last, which may be months old.
  const [checkpointName, setCheckpointName] = useLocalStorage<string>({
    key: `audit-checkpoint/${params.workspaceId}`,
  });
  const log = useAction(routes.exportAuditLog, { onSuccess: (file) => saveFile('audit-log.json', file) });
  const checkpoint = useAction(routes.getAuditCheckpoint, {
    onSuccess: (file) => {
      const name = `audit-checkpoint-${file.head.sequence}.json`;
      saveFile(name, new Blob([JSON.stringify(file)]));
      setCheckpointName(name);
    },
  });
  return (
    <Section
      title="Check it offline"
      description="Keep a checkpoint where this server's operator cannot reach it. A later export that drops or changes anything up to that point will fail against it."
      actions={
        <>
          <Button
            variant="default"
            loading={checkpoint.isPending}
            onClick={() => checkpoint.mutate({ params })}
          >
            Take a checkpoint
          </Button>
          <Button loading={log.isPending} onClick={() => log.mutate({ params })}>
            Export the log
          </Button>
        </>
      }
    >
      <Stack gap={6} align="flex-start">
        {checkpointName && <Code>trails verify audit-log.json --checkpoint {checkpointName}</Code>}
        <Group gap="xs">
          <Code>trails verify audit-log.json --key={key}</Code>
          <CopyButton value={key}>
            {({ copied, copy }) => (
              <Button variant="subtle" size="compact-xs" onClick={copy}>
                {copied ? 'Copied' : 'Copy the public key'}
              </Button>
            )}
          </CopyButton>
        </Group>
      </Stack>
    </Section>
  );
}

export default function AuditPage(): ReactNode {
  const { params } = useWorkspace();
  const [action] = useUrlState('action');
  const { personId: actorId, ...filter } = useFilter();
  const entries = usePaged(routes.listAuditEntries, {
    params,
    query: { ...filter, actorId, action: action ?? undefined },
  });
  return (
    <Page
      wide
      title="Audit log"
      description="Security events in this workspace. Each entry is signed and chained to the one before, and none holds evidence."
    >
      <OfflineCheck />
      <FilterFields>
        <FilterInput name="action" label="Action begins with" placeholder="session" />
      </FilterFields>
      <PagedTable
        label="Audit entries"
        paged={entries}
        columns={columns}
        empty={<Empty icon={IconListDetails} title="No entries match" />}
      />
    </Page>
  );
}
