import { type Notice, routes } from '@trails/contracts';
import { type Paged, usePaged } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { POLL_MS } from './refresh';

/** One query for the Inbox and its count in the sidebar, so that they cannot disagree. */
export function useNotices(): Paged<Notice> {
  return usePaged(routes.listNotices, { params: useWorkspace().params }, { refetchInterval: POLL_MS });
}
