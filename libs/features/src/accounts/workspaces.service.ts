import { Injectable } from '@nestjs/common';
import type { Page, PageQuery, WorkspaceChange, WorkspaceSummary } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { v7 as timeOrderedId } from 'uuid';
import { readStorageBytes } from '../access/storage-quota';
import { AuditLog } from '../platform/audit-log';
import { Log } from '../platform/log';
import { toPage, uuidCursor } from '../platform/paging';
import { Realtime, rooms } from '../platform/realtime';
import { found, Refusal } from '../platform/refusal';
import type { WorkspaceScope } from '../platform/scope';
import { countAdmins, lockWorkspace } from './members.service';

/** Counts only: operators read this, and they see no evidence, case titles or names. */
async function summarise(tenant: Tenant): Promise<WorkspaceSummary> {
  const { db, workspaceId } = tenant;
  const row = found(await db.workspace.findUnique({ where: { id: workspaceId } }), 'workspace');
  const { id, name, suspended, storageMegabytes, requestsPerMinute, concurrentJobs } = row;
  return {
    id,
    name,
    suspended,
    createdAt: row.createdAt.toISOString(),
    quotas: { storageMegabytes, requestsPerMinute, concurrentJobs },
    usage: {
      storageBytes: await readStorageBytes(tenant),
      people: await db.membership.count({ where: { workspaceId, removedAt: null } }),
      admins: await countAdmins(tenant),
      pendingJobs: await db.outboxJob.count({ where: { workspaceId } }),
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
    const rows = await this.database.global.workspace.findMany({
      where: { id: { gt: uuidCursor(query) } },
      orderBy: { id: 'asc' },
      take: query.limit + 1,
    });
    const { items: ids, nextCursor } = toPage(
      rows,
      query,
      (row) => row.id,
      (row) => row.id,
    );
    const items: WorkspaceSummary[] = [];
    for (const id of ids) items.push(await this.read(id));
    return { items, nextCursor };
  }

  /** Returns its id. */
  async create(operatorId: string, name: string): Promise<string> {
    const id = timeOrderedId();
    await this.database.inWorkspace(id, async (tenant) => {
      await tenant.db.workspace.create({ data: { id, name } });
      this.audit.record(tenant, { action: 'workspace.created', actorId: operatorId });
    });
    return id;
  }

  async rename(scope: WorkspaceScope, name: string): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await tenant.db.workspace.update({ where: { id: scope.workspaceId }, data: { name } });
      this.audit.recordAct(tenant, scope, 'workspace.renamed');
    });
  }

  async change({ workspaceId, userId }: WorkspaceScope, data: WorkspaceChange): Promise<void> {
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockWorkspace(tenant);
      await tenant.db.workspace.update({ where: { id: workspaceId }, data });
      this.audit.record(tenant, { action: 'workspace.changed', actorId: userId, details: data });
    });
    if (data.suspended) this.realtime.disconnect(rooms.workspace(workspaceId));
  }

  async delete({ workspaceId, userId }: WorkspaceScope): Promise<void> {
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockWorkspace(tenant);
      const { count } = await tenant.db.workspace.deleteMany({ where: { id: workspaceId, suspended: true } });
      if (count === 0) throw new Refusal(409, 'Suspend the workspace before you delete it.');
    });
    // Its audit log has gone with it.
    this.log.info('A workspace was deleted', { workspaceId, operatorId: userId });
  }
}
