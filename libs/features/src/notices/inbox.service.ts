import { Injectable } from '@nestjs/common';
import type { Notice, NoticeKind, Page, PageQuery } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { toPage, type WorkspaceScope } from '../core';
import { listCases, listMembersEver } from '../directory';
import { markNoticesRead, pageOfNotices } from './notice.store';

async function readSubjects(
  tx: Transaction,
  rows: Rows.Notice[],
): Promise<(row: Rows.Notice) => Notice['about']> {
  const caseIds = rows.flatMap(({ aboutCaseId }) => aboutCaseId ?? []);
  if (caseIds.length === 0) return () => null;
  const titles = new Map<string | null, string>(
    (await listCases(tx, { ids: caseIds })).map(({ id, title }) => [id, title]),
  );
  const members = await listMembersEver(tx);
  return ({ aboutPersonId, aboutCaseId }) => {
    const user = members.find(({ userId }) => userId === aboutPersonId)?.user;
    return user
      ? { personId: user.id, name: user.name, email: user.email, caseTitle: titles.get(aboutCaseId) ?? null }
      : null;
  };
}

/** Admins and reviewers share the notices, and each has read them or not. */
@Injectable()
export class InboxService {
  constructor(private readonly database: Database) {}

  async list({ workspaceId, userId }: WorkspaceScope, query: PageQuery): Promise<Page<Notice>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfNotices(tx, query);
      const aboutOf = await readSubjects(tx, rows);
      const toNotice = (row: Rows.Notice): Notice => ({
        id: row.id,
        kind: row.kind as NoticeKind,
        text: row.text,
        recordId: row.recordId,
        about: aboutOf(row),
        createdAt: row.createdAt.toISOString(),
        unread: !row.readBy.includes(userId),
      });
      return toPage(rows, query, (row) => row.id, toNotice);
    });
  }

  async markRead({ workspaceId, userId }: WorkspaceScope, ids: string[]): Promise<void> {
    await this.database.inWorkspace(workspaceId, (tx) => markNoticesRead(tx, userId, ids));
  }
}
