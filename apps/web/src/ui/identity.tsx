import { Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';

/** People choose their names, and two may choose the same. Nobody can change or share an address. */
export function Identity({ name, email }: { name: string; email: string | null }): ReactNode {
  return (
    <div style={{ overflowWrap: 'break-word', minWidth: 0 }}>
      <Text size="sm">
        <bdi>{name}</bdi>
      </Text>
      <Text size="xs" c="dimmed">
        {email?.split(/(?=[@.])/).map((part, index) => (
          <Fragment key={index}>
            <wbr />
            {part}
          </Fragment>
        ))}
      </Text>
    </div>
  );
}
