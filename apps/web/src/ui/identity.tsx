import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** People choose their names, and two may choose the same. Nobody can change or share an address. */
export function Identity({ name, email }: { name: string; email: string | null }): ReactNode {
  return (
    <div style={{ overflowWrap: 'anywhere' }}>
      <Text size="sm">
        <bdi>{name}</bdi>
      </Text>
      <Text size="xs" c="dimmed">
        {email}
      </Text>
    </div>
  );
}
