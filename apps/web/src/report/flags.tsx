import { Alert, List } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function Flags({ flags = [] }: { flags?: string[] }): ReactNode {
  if (flags.length === 0) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle />} title="Not all of this report can be relied on">
      <List size="sm" listStyleType="none" p={0} mah={160} style={{ overflowY: 'auto' }} tabIndex={0}>
        {flags.map((flag) => (
          <List.Item key={flag}>{flag}</List.Item>
        ))}
      </List>
    </Alert>
  );
}
