import { Injectable } from '@nestjs/common';
import type { AuditEvent } from '@trails/contracts';
import { Database, enterWorkspace, type Queries, sqlThrough, type Tenant } from '@trails/database';
import { auditEntryMessage, CHAIN_START, hashAuditEvent } from '@trails/ledger';
import { LRUCache } from 'lru-cache';
import { Log } from './log';
import { SigningKeys } from './signing-keys';

const REPEAT_WINDOW_MS = 60_000;

/** Entries can never be erased. They may name people and cases, and hold no evidence or file name. */
export type AuditRecord = Pick<AuditEvent, 'action' | 'actorId'> &
  Partial<Pick<AuditEvent, 'caseId' | 'subjectId' | 'details'>>;

export async function readAuditHead(
  db: Queries,
  workspaceId: string,
): Promise<{ sequence: number; hash: string }> {
  const last = await db.auditEntry.findFirst({
    where: { workspaceId },
    select: { sequence: true, hash: true },
    orderBy: { sequence: 'desc' },
  });
  return last ?? { sequence: 0, hash: CHAIN_START };
}

/** Appends to a workspace's signed hash chain of security events. */
@Injectable()
export class AuditLog {
  private readonly recentRefusals = new LRUCache<string, true>({ max: 10_000, ttl: REPEAT_WINDOW_MS });

  constructor(
    private readonly database: Database,
    private readonly keys: SigningKeys,
    private readonly log: Log,
  ) {}

  /** Commits with the transaction, or not at all. The log's lock is taken last, so it cannot deadlock. */
  record(tenant: Tenant, record: AuditRecord): void {
    tenant.beforeCommit(() => this.append(tenant, record));
  }

  /** As `record`, for what the caller of a route did. */
  recordAct(
    tenant: Tenant,
    { userId, caseId }: { userId: string; caseId?: string },
    action: string,
    subjectId?: string,
  ): void {
    this.record(tenant, { action, actorId: userId, caseId, subjectId });
  }

  /** In a transaction of its own. Does nothing where the workspace does not exist. */
  async recordIn(workspaceId: string, record: AuditRecord): Promise<void> {
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      if (await tenant.db.workspace.count({ where: { id: workspaceId } })) this.record(tenant, record);
    });
  }

  /** For what belongs to no workspace, such as a refused sign-in: it goes to each of the person's. */
  async recordForPerson(userId: string, record: AuditRecord): Promise<void> {
    await this.changeAccount(userId, record, () => Promise.resolve());
  }

  /** As `recordForPerson`, in one transaction with the change. */
  async changeAccount<Result>(
    userId: string,
    record: AuditRecord | ((result: Result) => AuditRecord),
    change: (db: Queries) => Promise<Result>,
  ): Promise<Result> {
    return this.database.asPerson(userId, async (db) => {
      // The lock waits for a workspace that is being deleted, before any log is held.
      const workspaces = await db.$queryRaw<{ id: string }[]>`
        SELECT w.id FROM memberships m JOIN workspaces w ON w.id = m.workspace_id
        WHERE m.user_id = ${userId}::uuid AND m.removed_at IS NULL ORDER BY w.id FOR KEY SHARE OF w`;
      const result = await change(db);
      for (const { id: workspaceId } of workspaces) {
        await enterWorkspace(sqlThrough(db), workspaceId);
        await this.append({ db, workspaceId }, typeof record === 'function' ? record(result) : record);
      }
      return result;
    });
  }

  /** One entry a minute for each person and operation, so that refusals cannot flood the log. Never throws. */
  async recordRefusal(
    { workspaceId, caseId, userId }: { workspaceId: string; caseId?: string; userId: string },
    operation: string,
    status: number,
  ): Promise<void> {
    const key = `${workspaceId}/${userId}/${operation}`;
    if (this.recentRefusals.has(key)) return;
    this.recentRefusals.set(key, true);
    const record = { action: 'request.refused', actorId: userId, caseId, details: { operation, status } };
    await this.recordIn(workspaceId, record).catch((error: unknown) =>
      this.log.error('A refusal was not logged', error),
    );
  }

  private async append(
    { db, workspaceId }: Pick<Tenant, 'db' | 'workspaceId'>,
    record: AuditRecord,
  ): Promise<void> {
    await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('audit' || ${workspaceId}::uuid, 0))`;
    const head = await readAuditHead(db, workspaceId);
    // Postgres hands ids back in lower case, and the hash must cover what is read back.
    const event: AuditEvent = {
      workspaceId: workspaceId.toLowerCase(),
      sequence: head.sequence + 1,
      createdAt: new Date().toISOString(),
      action: record.action,
      actorId: record.actorId?.toLowerCase() ?? null,
      caseId: record.caseId?.toLowerCase() ?? null,
      subjectId: record.subjectId ?? null,
      details: record.details ?? {},
    };
    const hash = hashAuditEvent(head.hash, event);
    const { keyId, value: signature } = this.keys.sign(auditEntryMessage(hash));
    await db.auditEntry.createMany({ data: { ...event, hash, keyId, signature } });
  }
}
