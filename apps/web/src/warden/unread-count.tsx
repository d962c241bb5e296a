import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNotices } from './use-notices';

export default function UnreadCount(): ReactNode {
  const unread = useNotices().items.filter((notice) => notice.unread).length;
  return (
    unread > 0 && (
      <Badge color="red.8" variant="filled" size="sm" ml="auto">
        {unread} new
      </Badge>
    )
  );
}
