import { Alert } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { RunProps } from '../app/shared-props';
import { formatSourceDate } from '../ui/format';

export function ScopeNotice({ run }: RunProps): ReactNode {
  const { from, to, includeUndated, sources } = run.request.scope ?? {};
  const limits = [
    sources && `by ${sources.join(' or ')}`,
    from && `dated ${formatSourceDate(from)} or later`,
    to && `dated ${formatSourceDate(to)} or earlier`,
  ].filter(Boolean);
  if (limits.length === 0) return null;
  return (
    <Alert color="gray" icon={<IconFilter />} p="sm" role="note">
      This run read only evidence {limits.join(', ')}.
      {(from ?? to) && ` Undated evidence was ${includeUndated ? 'kept' : 'left out'}.`}
    </Alert>
  );
}
