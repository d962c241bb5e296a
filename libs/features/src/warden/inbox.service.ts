import { Injectable } from '@nestjs/common';
import type { Notice, NoticeKind, Page, PageQuery } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { toPage, uuidCursor } from '../platform/paging';
import type { WorkspaceScope } from '../platform/scope';

/** Admins and reviewers share the notices, and each has read them or not. */
@Injectable()
export class InboxService {
  constructor(private readonly database: Database) {}

  async list({ workspaceId, userId }: WorkspaceScope, query: PageQuery): Promise<Page<Notice>> {
    const rows = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.notice.findMany({
        where: { workspaceId, id: { lt: uuidCursor(query) } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      }),
    );
    const toNotice = ({ id, kind, text, recordId, createdAt, readBy }: Rows.Notice): Notice => ({
      id,
      kind: kind as NoticeKind,
      text,
      recordId,
      createdAt: createdAt.toISOString(),
      unread: !readBy.includes(userId),
    });
    return toPage(rows, query, (row) => row.id, toNotice);
  }

  async markRead({ workspaceId, userId }: WorkspaceScope, ids: string[]): Promise<void> {
    await this.database.inWorkspace(
      workspaceId,
      ({ db }) => db.$executeRaw`
        UPDATE notices SET read_by = read_by || ${userId}::uuid
        WHERE id = ANY(${ids}::uuid[]) AND NOT ${userId}::uuid = ANY(read_by)`,
    );
  }
}
