import type { NoticeKind, PageQuery } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { uuidCursor } from '../core';
import { queueDelivery } from './webhook.store';

export interface NewNotice {
  /** Names the matter. A second notice with the same key is dropped. */
  key: string;
  kind: NoticeKind;
  /** It may leave the server by webhook, so it names no person, case or evidence. */
  text: string;
  recordId?: string;
  /** For the inbox alone. */
  aboutPersonId?: string;
  aboutCaseId?: string;
}

/** Puts a notice in the inbox of admins and reviewers, and on its way to the webhook. False for a repeat. */
export async function announce(tx: Transaction, notice: NewNotice): Promise<boolean> {
  const [added] = await tx.db.notice.createManyAndReturn({ data: notice, skipDuplicates: true });
  if (added) await queueDelivery(tx, added.id);
  return added !== undefined;
}

export function findNotice({ db }: Transaction, id: string): Promise<Rows.Notice | null> {
  return db.notice.findUnique({ where: { id } });
}

export function pageOfNotices({ db, workspaceId }: Transaction, query: PageQuery): Promise<Rows.Notice[]> {
  return db.notice.findMany({
    where: { workspaceId, id: { lt: uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  });
}

export async function markNoticesRead({ db }: Transaction, userId: string, ids: string[]): Promise<void> {
  await db.notice.updateMany({
    where: { id: { in: ids }, NOT: { readBy: { has: userId } } },
    data: { readBy: { push: userId } },
  });
}
