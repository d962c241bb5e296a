import { Alert, Button, Code, Modal, Stack, Text } from '@mantine/core';
import { IconShieldCheck } from '@tabler/icons-react';
import { routes, type RunCheck } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { RunAgain } from './run-again';

const OUTCOMES: Record<RunCheck['outcome'], [title: string, color: string]> = {
  same: ['The hashes match', 'pine'],
  different: ['The hashes differ', 'red'],
  unverifiable: ['This run cannot be walked again', 'amber'],
};

function Hash({ label, hash }: { label: string; hash: string | null }): ReactNode {
  if (hash === null) return null;
  return (
    <div>
      <p className="eyebrow">{label}</p>
      <Code style={{ overflowWrap: 'anywhere' }}>{hash}</Code>
    </div>
  );
}

export function VerifyAction({ run }: RunProps): ReactNode {
  const params = { ...useCase().params, runId: run.id };
  const { data: check, mutate, reset, isPending } = useAction(routes.verifyRun);
  if (run.status !== 'finished') return null;
  return (
    <>
      <Button
        size="xs"
        variant="default"
        leftSection={<IconShieldCheck size={15} />}
        loading={isPending}
        onClick={() => mutate({ params })}
      >
        Verify
      </Button>
      {check && (
        <Modal opened onClose={reset} title="Verification" size="lg">
          <Stack>
            <Alert color={OUTCOMES[check.outcome][1]} title={OUTCOMES[check.outcome][0]}>
              {check.reason ??
                'The server walked this run again from its stored inputs. Every move, score and trail came out the same, byte for byte.'}{' '}
              {run.outdated && <RunAgain run={run}>Run it again</RunAgain>}
            </Alert>
            <Hash label="Stored" hash={check.storedHash} />
            <Hash label="Walked again just now" hash={check.recomputedHash} />
            <Text size="xs" c="dimmed">
              A match shows that the result follows from the evidence and the question. It does not show that
              the evidence is true.
            </Text>
          </Stack>
        </Modal>
      )}
    </>
  );
}
