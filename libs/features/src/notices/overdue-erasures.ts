import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { AuditLog } from '../audit';
import { Log } from '../core';
import { findWorkspace } from '../directory';
import { countOverdueTrash } from '../files';
import { announce } from './notice.store';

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
    const overdue = await this.database.outside((tx) =>
      countOverdueTrash(tx, new Date(Date.now() - OVERDUE_AFTER_MS)),
    );
    const key = `erasure overdue ${new Date().toISOString().slice(0, 10)}`;
    for (const [workspaceId, files] of overdue) {
      const text =
        `An erasure is overdue: after an hour, the file store still holds ${files} of the files to delete. ` +
        "Ask the server's operator to check the store, its keys and the worker.";
      await this.database.inWorkspace(workspaceId, async (tx) => {
        if (!(await findWorkspace(tx))) {
          this.log.error("A deleted workspace's files are still in the file store", null, {
            workspaceId,
            files,
          });
        } else if (await announce(tx, { key, kind: 'erasure-overdue', text })) {
          this.audit.record(tx, { action: 'warden.erasure-overdue', actorId: null, details: { files } });
        }
      });
    }
  }
}
