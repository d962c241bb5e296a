import { Alert, Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import type { RunSlotProps } from '../app/slots';
import { fragmentLabel } from '../evidence/citation';
import { count } from '../ui/format';
import { fragmentOf } from './run-facts';

export default function WhatIfNotice({ run }: RunSlotProps): ReactNode {
  const { path } = useCase();
  const suppressed = run.request.suppressed ?? [];
  if (suppressed.length === 0) return null;
  const names =
    suppressed.length > 2
      ? count(suppressed.length, 'fragment')
      : suppressed.map((id) => `“${fragmentLabel(fragmentOf(run, id))}”`).join(' and ');
  return (
    <Alert color="indigo" p="xs" role="note">
      A what-if, without {names}.{' '}
      {run.parentRunId && (
        <Anchor component={Link} to={`${path}/runs/${run.parentRunId}`} inherit underline="always">
          Back to the run that it varies
        </Anchor>
      )}
    </Alert>
  );
}
