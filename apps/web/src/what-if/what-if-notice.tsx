import { Alert, Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { describeSuppressed } from './describe-suppressed';

export function WhatIfNotice({ run }: RunProps): ReactNode {
  const { path } = useCase();
  if (!run.request.suppressed?.length) return null;
  return (
    <Alert color="indigo" p="xs" role="note">
      A what-if, without {describeSuppressed(run)}.{' '}
      {run.parentRunId && (
        <Anchor
          component={Link}
          to={`${path}/runs/${run.parentRunId}/compare/${run.id}`}
          inherit
          c="inherit"
          underline="always"
        >
          Compare with the original
        </Anchor>
      )}
    </Alert>
  );
}
