import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RunProps } from '../app/shared-props';
import { RunAgain } from './run-again';

const LIMITS =
  'An earlier engine made this run. It replays and exports, but cannot be walked again or varied.';

export function OutdatedNotice({ run }: RunProps): ReactNode {
  if (!run.outdated) return null;
  return (
    <Alert color="indigo" p="xs" mx="sm" mt="sm" role="note" flex="none">
      {run.failure ?? LIMITS} <RunAgain run={run}>Run it again</RunAgain>
    </Alert>
  );
}
