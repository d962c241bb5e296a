import { Alert, Anchor, Button, Group, List, Paper, Progress, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { count, formatNumber } from '../ui/format';
import { sendFiles, takeUnsent, useUpload } from './uploads';

const LISTED_FILES = 20;

function Meter({ label, done, total }: { label: string; done: number; total: number }): ReactNode {
  return (
    <Paper p="sm" role="status">
      <Text size="sm" mb={6}>
        {label}: {formatNumber(done)} of {count(total, 'file')}
      </Text>
      <Progress value={(100 * done) / total} aria-label={label} />
    </Paper>
  );
}

/** Progress of sending and of reading, and the files that never reached the server. */
export function IntakeStatus(): ReactNode {
  const { params, state } = useCase();
  const { total, settled, unsent } = useUpload(params.caseId);
  const { pending, ready, failed } = state.documentCounts;
  return (
    <>
      {settled < total && <Meter label="Sending" done={settled} total={total} />}
      {pending > 0 && <Meter label="Reading" done={ready + failed} total={ready + failed + pending} />}
      {unsent.length > 0 && (
        <Alert
          color="red"
          icon={<IconAlertTriangle />}
          title={`${count(unsent.length, 'file')} could not be sent`}
        >
          <List size="sm">
            {unsent.slice(0, LISTED_FILES).map(({ file, reason }, index) => (
              <List.Item key={index}>
                <b>{file.name}</b>: {reason}
              </List.Item>
            ))}
            {unsent.length > LISTED_FILES && (
              <List.Item>and {formatNumber(unsent.length - LISTED_FILES)} more</List.Item>
            )}
          </List>
          <Group gap="xs" mt="sm">
            <Button size="xs" color="red" onClick={() => void sendFiles(params, takeUnsent(params.caseId))}>
              Send again
            </Button>
            <Button size="xs" variant="default" onClick={() => takeUnsent(params.caseId)}>
              Dismiss
            </Button>
          </Group>
        </Alert>
      )}
    </>
  );
}

export function EvidenceSummary(): ReactNode {
  const { state, path } = useCase();
  const { ready, failed, pending } = state.documentCounts;
  return (
    <>
      {count(state.fragmentCount, 'fragment')} from {count(ready, 'document')}
      {pending > 0 && ' so far'}.{' '}
      {failed > 0 && (
        <Anchor component={Link} to={`${path}/documents?status=failed`} inherit underline="always">
          {count(failed, 'file')} could not be read.
        </Anchor>
      )}
    </>
  );
}
