import { Badge } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { POLL_MS } from './refresh';

export default function UnreadCount(): ReactNode {
  const { data } = useApi(
    routes.listNotices,
    { params: useWorkspace().params },
    { refetchInterval: POLL_MS },
  );
  const unread = data?.items.filter((notice) => notice.unread).length ?? 0;
  return (
    unread > 0 && (
      <Badge color="red.8" variant="filled" size="sm" ml="auto">
        {unread} new
      </Badge>
    )
  );
}
