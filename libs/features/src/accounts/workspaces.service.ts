import { Injectable } from '@nestjs/common';
import type { Page, PageQuery, WorkspaceChange, WorkspaceSummary } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { v7 as timeOrderedId } from 'uuid';
import { AuditLog } from '../audit';
import { Log, Refusal, toPage, uuidCursor, type WorkspaceScope } from '../core';
import {
  countAdmins,
  countMembers,
  deleteSuspendedWorkspace,
  getWorkspace,
  insertWorkspace,
  listWorkspaceIds,
  lockWorkspace,
  updateWorkspace,
} from '../directory';
import { readStorageBytes } from '../documents';
import { countJobs } from '../jobs';
import { Realtime, rooms } from '../live';

/** Counts only: operators read this, and they see no evidence, case titles or names. */
async function summarise(tx: Transaction): Promise<WorkspaceSummary> {
  const row = await getWorkspace(tx);
  const { id, name, suspended, storageMegabytes, requestsPerMinute, concurrentJobs } = row;
  return {
    id,
    name,
    suspended,
    createdAt: row.createdAt.toISOString(),
    quotas: { storageMegabytes, requestsPerMinute, concurrentJobs },
    usage: {
      storageBytes: await readStorageBytes(tx),
      people: await countMembers(tx),
      admins: await countAdmins(tx),
      pendingJobs: await countJobs(tx),
    },
  };
}

@Injectable()
export class WorkspacesService {
  constructor(
    private readonly database: Database,
    private readonly realtime: Realtime,
    private readonly audit: AuditLog,
    private readonly log: Log,
  ) {}

  async read(workspaceId: string): Promise<WorkspaceSummary> {
    return this.database.inWorkspace(workspaceId, summarise);
  }

  async list(query: PageQuery): Promise<Page<WorkspaceSummary>> {
    const rows = await this.database.outside((tx) =>
      listWorkspaceIds(tx, { afterId: uuidCursor(query), take: query.limit + 1 }),
    );
    const { items: ids, nextCursor } = toPage(rows, query, String, String);
    const items: WorkspaceSummary[] = [];
    for (const id of ids) items.push(await this.read(id));
    return { items, nextCursor };
  }

  /** Returns its id. */
  async create(operatorId: string, name: string): Promise<string> {
    const id = timeOrderedId();
    await this.database.inWorkspace(id, async (tx) => {
      await insertWorkspace(tx, name);
      this.audit.record(tx, { action: 'workspace.created', actorId: operatorId });
    });
    return id;
  }

  async rename(scope: WorkspaceScope, name: string): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tx) => {
      await updateWorkspace(tx, { name });
      this.realtime.workspaceChanged(tx);
      this.audit.recordAct(tx, scope, 'workspace.renamed');
    });
  }

  async change({ workspaceId, userId }: WorkspaceScope, data: WorkspaceChange): Promise<void> {
    await this.database.inWorkspace(workspaceId, async (tx) => {
      await lockWorkspace(tx);
      await updateWorkspace(tx, data);
      this.realtime.workspaceChanged(tx);
      this.audit.record(tx, { action: 'workspace.changed', actorId: userId, details: data });
    });
    if (data.suspended) this.realtime.disconnect(rooms.workspace(workspaceId));
  }

  async delete({ workspaceId, userId }: WorkspaceScope): Promise<void> {
    await this.database.inWorkspace(workspaceId, async (tx) => {
      await lockWorkspace(tx);
      if (!(await deleteSuspendedWorkspace(tx)))
        throw new Refusal(409, 'Suspend the workspace before you delete it.');
    });
    // Its audit log has gone with it.
    this.log.info('A workspace was deleted', { workspaceId, operatorId: userId });
  }
}
