import { Button, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';

interface CardActionProps extends Pick<ComponentProps<'button'>, 'onClick' | 'ref'> {
  icon: Icon;
  label: string;
  hint: string;
  loading?: boolean;
}

/** A quiet button for the row under a fragment card. */
export function CardAction({ icon: ActionIcon, label, hint, ...button }: CardActionProps): ReactNode {
  return (
    <Tooltip label={hint} openDelay={400}>
      <Button
        size="compact-xs"
        variant="subtle"
        color="gray"
        fw={500}
        px={4}
        leftSection={<ActionIcon size={13} />}
        styles={{ section: { marginInlineEnd: 4 } }}
        {...button}
      >
        {label}
      </Button>
    </Tooltip>
  );
}
