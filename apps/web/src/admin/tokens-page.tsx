import {
  Anchor,
  Badge,
  Button,
  Code,
  NativeSelect,
  NumberInput,
  Paper,
  Text,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconKey, IconPlus } from '@tabler/icons-react';
import { type ApiToken, routes, routeUrl, type TokenScope } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { usePaged } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { useCaseChoices } from '../cases/use-case-choices';
import { FormDialog } from '../ui/dialogs';
import { capitalise, formatMoment } from '../ui/format';
import { Page, Section } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { type Choice, ServerSelect } from '../ui/server-select';
import { Empty } from '../ui/states';
import { RowAction } from './row-action';
import { type Secret, SecretDialog } from './secret-dialog';

const SCOPES = [
  { value: 'read', label: 'Read: search, read and export' },
  { value: 'write', label: 'Write: also upload, run, mark and comment' },
  { value: 'admin', label: 'Admin: also manage people and cases' },
];

const useJoinedCases = (q: string): Choice[] | undefined => useCaseChoices(q, 'true');

function CaseTitle({ id }: { id: string }): ReactNode {
  return useCaseChoices(id)?.at(0)?.label ?? 'One case';
}

interface NewTokenProps {
  onIssued: (secret: Secret) => void;
  onClose: () => void;
}

function NewTokenDialog({ onIssued, onClose }: NewTokenProps): ReactNode {
  const { params } = useWorkspace();
  const form = useForm({ initialValues: { name: '', scope: 'read' as TokenScope, caseId: '', days: 30 } });

  const create = async (): Promise<void> => {
    const body = { ...form.values, caseId: form.values.caseId || undefined };
    const { token } = await api(routes.createApiToken, { params, body });
    const advice = `Keep it like a password. To use it on the command line, run: trails login ${location.origin} --with-token.`;
    onIssued({ title: 'Your API token', label: 'Token', value: token, advice });
  };
  return (
    <FormDialog title="New API token" submitLabel="Create token" onSubmit={create} onClose={onClose}>
      <TextInput
        label="Name"
        description="What will use it."
        required
        maxLength={200}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <NativeSelect
        label="Scope"
        description="Never more than you may do yourself."
        data={SCOPES}
        {...form.getInputProps('scope')}
      />
      <ServerSelect
        label="Case"
        placeholder="All of your cases"
        clearable
        clearButtonProps={{ 'aria-label': 'Clear the case' }}
        useChoices={useJoinedCases}
        value={form.values.caseId || null}
        onChange={(caseId) => form.setFieldValue('caseId', caseId ?? '')}
      />
      <NumberInput
        label="Days until it expires"
        min={1}
        max={366}
        allowDecimal={false}
        hideControls
        required
        {...form.getInputProps('days')}
      />
    </FormDialog>
  );
}

export default function TokensPage(): ReactNode {
  const { params, isAdmin } = useWorkspace();
  const tokens = usePaged(routes.listApiTokens, { params });

  const [creating, setCreating] = useState(false);
  const [secret, setSecret] = useState<Secret | null>(null);

  const hasExpired = ({ expiresAt }: ApiToken): boolean => Date.parse(expiresAt) < tokens.query.dataUpdatedAt;
  const columns: Column<ApiToken>[] = [
    {
      header: 'Name',
      cell: (token) => (
        <>
          {token.name}
          <Text size="xs" c="dimmed">
            {token.owner.name} · {token.caseId ? <CaseTitle id={token.caseId} /> : 'All cases'}
          </Text>
        </>
      ),
    },
    { header: 'Scope', width: 100, cell: ({ scope }) => <Badge color="gray">{capitalise(scope)}</Badge> },
    {
      header: 'Last used',
      width: 170,
      cell: ({ lastUsedAt }) => (lastUsedAt ? formatMoment(lastUsedAt) : 'Never'),
    },
    {
      header: 'Expires',
      width: 170,
      cell: (token) => (hasExpired(token) ? 'Expired' : formatMoment(token.expiresAt)),
    },
    {
      header: '',
      width: 110,
      align: 'right',
      cell: ({ id: tokenId, name }) => (
        <RowAction
          label="Revoke"
          subject={name}
          danger
          onConfirm={() => api(routes.revokeApiToken, { params: { ...params, tokenId } })}
        >
          Whatever uses this token loses access at once.
        </RowAction>
      ),
    },
  ];
  const description = (
    <>
      A token lets a script, an agent or the command line act as you in this workspace.{' '}
      {isAdmin && 'As an admin, you see everyone’s. '}
      <Anchor href="/api/docs" inherit underline="always">
        Browse the API
      </Anchor>
    </>
  );
  const create = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setCreating(true)}>
      New token
    </Button>
  );
  const empty = (
    <Paper>
      <Empty icon={IconKey} title="No tokens yet" />
    </Paper>
  );
  return (
    <Page title="API tokens" description={description} actions={create}>
      <PagedTable label="API tokens" paged={tokens} columns={columns} empty={empty} />
      <Section
        title="For other agents"
        description="An MCP client can search, read and test findings at this address, with a token as its bearer."
      >
        <Code block>{location.origin + routeUrl(routes.callMcp, { params })}</Code>
      </Section>
      {creating && <NewTokenDialog onIssued={setSecret} onClose={() => setCreating(false)} />}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(null)} />}
    </Page>
  );
}
