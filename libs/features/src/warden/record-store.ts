import { Injectable } from '@nestjs/common';
import type { WardenRecord } from '@trails/contracts';
import type { Rows, Tenant } from '@trails/database';
import { recordMessage, verifySignature } from '@trails/ledger';
import { AuditLog } from '../platform/audit-log';
import { SigningKeys } from '../platform/signing-keys';
import { announceRecord } from './notices';

export const ROWS_ON_RECORD = 500;

export type NewRecord = Omit<WardenRecord, 'version' | 'workspaceId' | 'number' | 'createdAt' | 'drill'>;

export const recordOf = (row: Rows.WardenRecord): WardenRecord => row.body as unknown as WardenRecord;

/** Writes the Warden's permanent records, each with its audit entry and, where one is due, its notice. */
@Injectable()
export class RecordStore {
  constructor(
    private readonly keys: SigningKeys,
    private readonly audit: AuditLog,
  ) {}

  /** Numbering takes a lock of its own, so lock no case or membership after this. */
  async add(tenant: Tenant, fields: NewRecord): Promise<WardenRecord> {
    const { db, workspaceId } = tenant;
    await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('warden' || ${workspaceId}::uuid, 0))`;
    const { _max } = await db.wardenRecord.aggregate({ where: { workspaceId }, _max: { number: true } });
    const record: WardenRecord = {
      version: 1,
      workspaceId,
      number: (_max.number ?? 0) + 1,
      createdAt: new Date().toISOString(),
      drill: !!fields.caseId && (await db.drill.count({ where: { copyId: fields.caseId } })) > 0,
      ...fields,
      rows: fields.rows?.slice(0, ROWS_ON_RECORD),
    };
    await this.insert(tenant, record);
    const {
      id,
      kind,
      action,
      actorId = null,
      caseId,
      personId,
      verdict = null,
      reason = null,
      drill,
    } = record;
    const details = { record: record.number, recordId: id, action, verdict, reason, drill };
    this.audit.record(tenant, { action: `warden.${kind}`, actorId, caseId, subjectId: personId, details });
    await announceRecord(tenant, record);
    return record;
  }

  isIntact(row: Rows.WardenRecord): boolean {
    const signature = { keyId: row.keyId, value: row.signature };
    const record = recordOf(row);
    return (
      verifySignature(recordMessage(record), signature, this.keys.publicKeys()) &&
      record.id === row.id &&
      record.workspaceId === row.workspaceId
    );
  }

  /** The genuine records of reverts and restores that may bear on a case, oldest first. */
  async reverts({ db, workspaceId }: Tenant, caseId: string): Promise<WardenRecord[]> {
    const rows = await db.wardenRecord.findMany({ where: { workspaceId, reverts: true, drill: false } });
    return rows
      .filter((row) => this.isIntact(row))
      .map(recordOf)
      .filter((record) => record.revert?.subject.type === 'contributor' || record.caseId === caseId)
      .sort((left, right) => left.number - right.number);
  }

  private async insert({ db }: Tenant, record: WardenRecord): Promise<void> {
    const { id, number, verdict, drill, createdAt } = record;
    const { keyId, value: signature } = this.keys.sign(recordMessage(record));
    const present = (ids: (string | undefined)[]): string[] =>
      [...new Set(ids)].filter((id) => id !== undefined);
    const caseIds = present([record.caseId, ...record.effects.map((effect) => effect.caseId)]);
    const personIds = present([record.personId, record.actorId]);
    const filters = { caseIds, personIds, verdict, drill, createdAt, reverts: record.revert !== undefined };
    await db.wardenRecord.createMany({ data: { id, number, ...filters, body: record, keyId, signature } });
  }
}
