import { Alert } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import { describeScope } from '@trails/contracts';
import type { ReactNode } from 'react';
import type { RunProps } from '../app/shared-props';
import { formatSourceDate } from '../ui/format';

export function ScopeNotice({ run }: RunProps): ReactNode {
  const limits = describeScope(run.request.scope, formatSourceDate);
  if (!limits) return null;
  return (
    <Alert color="gray" icon={<IconFilter />} p="sm" role="note">
      {limits}
    </Alert>
  );
}
