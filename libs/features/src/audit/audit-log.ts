import { Injectable } from '@nestjs/common';
import type { AuditEvent } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { auditEntryMessage, hashAuditEvent } from '@trails/ledger';
import { LRUCache } from 'lru-cache';
import { Log } from '../core';
import { findWorkspace, holdWorkspacesOf } from '../directory';
import { SigningKeys } from '../signing';
import { insertAuditEntry, lockAuditLog, readAuditHead } from './audit-entry.store';

const REPEAT_WINDOW_MS = 60_000;

/** Entries can never be erased. They may name people and cases, and hold no evidence or file name. */
export type AuditRecord = Pick<AuditEvent, 'action' | 'actorId'> &
  Partial<Pick<AuditEvent, 'caseId' | 'subjectId' | 'details'>>;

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
  record(tx: Transaction, record: AuditRecord): void {
    tx.beforeCommit(() => this.append(tx, record));
  }

  /** As `record`, for what the caller of a route did. */
  recordAct(
    tx: Transaction,
    { userId, caseId }: { userId: string; caseId?: string },
    action: string,
    subjectId?: string,
  ): void {
    this.record(tx, { action, actorId: userId, caseId, subjectId });
  }

  /** In a transaction of its own. Does nothing where the workspace does not exist. */
  async recordIn(workspaceId: string, record: AuditRecord): Promise<void> {
    await this.database.inWorkspace(workspaceId, async (tx) => {
      if (await findWorkspace(tx)) this.record(tx, record);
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
    change: (tx: Transaction) => Promise<Result>,
  ): Promise<Result> {
    return this.database.outside(async (tx) => {
      // This waits for a workspace that is being deleted, before any log is held.
      const workspaceIds = await holdWorkspacesOf(tx, userId);
      const result = await change(tx);
      for (const workspaceId of workspaceIds) {
        await tx.within(workspaceId, (inside) =>
          this.append(inside, typeof record === 'function' ? record(result) : record),
        );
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

  private async append(tx: Transaction, record: AuditRecord): Promise<void> {
    await lockAuditLog(tx);
    const head = await readAuditHead(tx);
    // Postgres hands ids back in lower case, and the hash must cover what is read back.
    const event: AuditEvent = {
      workspaceId: tx.workspaceId.toLowerCase(),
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
    await insertAuditEntry(tx, { ...event, hash, keyId, signature });
  }
}
