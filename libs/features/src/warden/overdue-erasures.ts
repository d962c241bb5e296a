import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { AuditLog } from '../platform/audit-log';
import { Log } from '../platform/log';
import { announce } from './notices';

const OVERDUE_AFTER_MS = 3600_000;

/** Tells a workspace, once a day, that the file store still holds what it erased. */
@Injectable()
export class OverdueErasures {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly log: Log,
  ) {}

  async announce(): Promise<void> {
    const overdue = await this.database.global.objectTrash.groupBy({
      by: ['workspaceId'],
      where: { dueAt: { lt: new Date(Date.now() - OVERDUE_AFTER_MS) } },
      _count: true,
    });
    const key = `erasure overdue ${new Date().toISOString().slice(0, 10)}`;
    for (const { workspaceId, _count: files } of overdue) {
      const text =
        `An erasure is overdue: after an hour, the file store still holds ${files} of the files to delete. ` +
        "Ask the server's operator to check the store, its keys and the worker.";
      await this.database.inWorkspace(workspaceId, async (tenant) => {
        if ((await tenant.db.workspace.count({ where: { id: workspaceId } })) === 0) {
          this.log.error("A deleted workspace's files are still in the file store", null, {
            workspaceId,
            files,
          });
        } else if (await announce(tenant, { key, kind: 'erasure-overdue', text })) {
          this.audit.record(tenant, { action: 'warden.erasure-overdue', actorId: null, details: { files } });
        }
      });
    }
  }
}
