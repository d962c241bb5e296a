import { Alert, Button, Code, Group, Stack, Table, Text, Textarea } from '@mantine/core';
import { type RecordView, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import { useAction, useApi } from '../api/hooks';
import { useAccount, useWorkspace } from '../app/scope';
import { count, formatMoment, formatNumber } from '../ui/format';
import { Page, Section } from '../ui/page';
import { saveFile } from '../ui/save-file';
import { Loaded } from '../ui/states';
import { Effects } from './effects';
import { caseTitle, CAUSES, KINDS, PersonLink, Word, WorkspaceLink } from './labels';
import { RowComparison } from './row-comparison';

function Facts({ record, names }: RecordView): ReactNode {
  const { verdict, cause, caseId, personId, actorId, revert, contribution } = record;
  const facts: Record<string, ReactNode> = {
    Verdict: verdict && (
      <Group gap="xs">
        <Word>{verdict}</Word> {cause && CAUSES[cause]}
      </Group>
    ),
    Action: <Word>{record.action}</Word>,
    Case: caseId && caseTitle(caseId, names),
    About: personId && <PersonLink id={personId} names={names} />,
    Document: revert?.subject.type === 'document' && <Code>{revert.subject.id}</Code>,
    By: actorId ? <PersonLink id={actorId} names={names} /> : 'The Warden',
    Reason: record.reason,
    Contribution: contribution && <Code>{contribution.id}</Code>,
    'First receipt that differs': record.firstDifferentTick && `Tick ${record.firstDifferentTick}`,
    'Runs pruned': record.kind === 'pruning' && formatNumber(record.count ?? 0),
  };
  return (
    <Table aria-label="Facts" withRowBorders={false} verticalSpacing={4}>
      <Table.Tbody>
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <Table.Tr key={name}>
                <Table.Th scope="row" w={190}>
                  {name}
                </Table.Th>
                <Table.Td style={{ overflowWrap: 'anywhere' }}>{value}</Table.Td>
              </Table.Tr>
            ),
        )}
      </Table.Tbody>
    </Table>
  );
}

function SignOffs({ record, signOffs, names }: RecordView): ReactNode {
  const { params, canContribute } = useWorkspace();
  const { id: userId } = useAccount();
  const [note, setNote] = useState('');
  const signOff = useAction(routes.signOffWardenRecord, { done: 'Signed off.' });
  const isParty = [record.personId, record.actorId].includes(userId);
  const maySign = canContribute && !isParty && !signOffs.some(({ reviewerId }) => reviewerId === userId);
  return (
    <Section
      title="Sign-offs"
      description={
        isParty
          ? 'This record is about you or by you, so others sign it off.'
          : 'A note is permanent. Quote no evidence in it.'
      }
    >
      {signOffs.map(({ reviewerId, createdAt, note, intact }) => (
        <div key={reviewerId}>
          <Text size="xs" c={intact ? 'dimmed' : 'var(--against)'}>
            {names[reviewerId]}, {formatMoment(createdAt)}
            {!intact && '. Edited in storage since it was signed.'}
          </Text>
          <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
            {note}
          </Text>
        </div>
      ))}
      {maySign && (
        <Stack
          component="form"
          align="flex-start"
          onSubmit={(event) => {
            event.preventDefault();
            signOff.mutate({ params: { ...params, recordId: record.id }, body: { note } });
          }}
        >
          <Textarea
            label="Note"
            required
            autosize
            minRows={2}
            w="100%"
            value={note}
            onChange={(event) => setNote(event.currentTarget.value)}
          />
          <Button type="submit" loading={signOff.isPending}>
            Sign off
          </Button>
        </Stack>
      )}
    </Section>
  );
}

function RecordBody(view: RecordView): ReactNode {
  const { record, names, intact } = view;
  const { id: recordId, number, rows = [], effects } = record;
  const { params } = useWorkspace();
  const download = useAction(routes.exportWardenRecord, {
    onSuccess: (file) => saveFile(`warden-record-${number}.json`, file),
  });
  return (
    <Page
      title={`Record ${number}: ${KINDS[record.kind]}`}
      description={
        <>
          {formatMoment(record.createdAt)}
          {record.drill && ', in a drill'} · <WorkspaceLink to="warden">All records</WorkspaceLink>
        </>
      }
      actions={
        <Button
          variant="default"
          loading={download.isPending}
          onClick={() => download.mutate({ params: { ...params, recordId } })}
        >
          Export for trails verify
        </Button>
      }
    >
      {!intact && (
        <Alert color="red" title="Do not trust this record">
          It has been edited in storage, and no longer matches the server’s signature.
        </Alert>
      )}
      <Section title="What happened">
        <Facts {...view} />
      </Section>
      {rows.length > 0 && (
        <Section
          title="Row by row"
          description={`Differences: ${count(record.count ?? 0, 'row')}. Amounts are in ten-thousandths.`}
        >
          <RowComparison record={record} rows={rows} names={names} />
        </Section>
      )}
      {effects.length > 0 && (
        <Section title="The commons before and after">
          <Effects detailed effects={effects} names={names} />
        </Section>
      )}
      <SignOffs {...view} />
    </Page>
  );
}

export default function RecordPage(): ReactNode {
  const { recordId = '' } = useParams();
  const view = useApi(routes.getWardenRecord, { params: { ...useWorkspace().params, recordId } });
  return <Loaded query={view}>{(data) => <RecordBody {...data} />}</Loaded>;
}
