import { ActionIcon } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import type { ReactNode } from 'react';

/** Shows and hides controls that are seldom needed. */
export function MoreToggle({
  label,
  shown,
  onToggle,
}: {
  label: string;
  shown: boolean;
  onToggle: () => void;
}): ReactNode {
  return (
    <ActionIcon
      size={22}
      variant={shown ? 'light' : 'subtle'}
      color="gray"
      aria-label={label}
      title={label}
      aria-expanded={shown}
      onClick={onToggle}
    >
      <IconDots size={15} />
    </ActionIcon>
  );
}
