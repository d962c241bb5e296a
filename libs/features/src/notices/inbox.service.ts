import { Injectable } from '@nestjs/common';
import type { Notice, NoticeKind, Page, PageQuery } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { toPage, type WorkspaceScope } from '../core';
import { markNoticesRead, pageOfNotices } from './notice.store';

/** Admins and reviewers share the notices, and each has read them or not. */
@Injectable()
export class InboxService {
  constructor(private readonly database: Database) {}

  async list({ workspaceId, userId }: WorkspaceScope, query: PageQuery): Promise<Page<Notice>> {
    const rows = await this.database.inWorkspace(workspaceId, (tx) => pageOfNotices(tx, query));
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
    await this.database.inWorkspace(workspaceId, (tx) => markNoticesRead(tx, userId, ids));
  }
}
