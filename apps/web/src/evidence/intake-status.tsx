import { Alert, Anchor, Button, Group, List, Paper, Progress, Text } from '@mantine/core';
import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react';
import type { SkippedFile } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { count, formatNumber } from '../ui/format';
import { dismissSkipped, sendFiles, takeUnsent, useUpload } from './uploads';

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

function Reasons({ files }: { files: { name: string; reason: string }[] }): ReactNode {
  return (
    <List size="sm">
      {files.slice(0, LISTED_FILES).map(({ name, reason }, index) => (
        <List.Item key={index}>
          <b>{name}</b>: {reason}
        </List.Item>
      ))}
      {files.length > LISTED_FILES && (
        <List.Item>and {formatNumber(files.length - LISTED_FILES)} more</List.Item>
      )}
    </List>
  );
}

/** Clutter comes last, so that it cannot crowd out a file that somebody meant to add. */
function Skipped({ files, onClose }: { files: SkippedFile[]; onClose: () => void }): ReactNode {
  const rank = ({ code }: SkippedFile): number => Number(code === 'clutter');
  return (
    <Alert
      color="amber"
      icon={<IconInfoCircle />}
      title={`${count(files.length, 'file')} not added`}
      withCloseButton
      closeButtonLabel="Dismiss"
      onClose={onClose}
    >
      <Reasons files={[...files].sort((left, right) => rank(left) - rank(right))} />
    </Alert>
  );
}

/** Progress of sending and of reading, and the files that never reached the case. */
export function IntakeStatus(): ReactNode {
  const { params, state } = useCase();
  const { total, settled, unsent, skipped } = useUpload(params.caseId);
  const { pending, ready, failed } = state.documentCounts;
  return (
    <>
      {settled < total && <Meter label="Sending" done={settled} total={total} />}
      {pending > 0 && <Meter label="Reading" done={ready + failed} total={ready + failed + pending} />}
      {skipped.length > 0 && <Skipped files={skipped} onClose={() => dismissSkipped(params.caseId)} />}
      {unsent.length > 0 && (
        <Alert
          color="red"
          icon={<IconAlertTriangle />}
          title={`${count(unsent.length, 'file')} could not be sent`}
        >
          <Reasons files={unsent.map(({ file: { name }, reason }) => ({ name, reason }))} />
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
