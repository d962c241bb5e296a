import { Injectable } from '@nestjs/common';
import type { WardenRecord } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { recordMessage, verifySignature } from '@trails/ledger';
import { AuditLog } from '../audit';
import { isDrillCopy } from '../drill-copies';
import { SigningKeys } from '../signing';
import { announceRecord } from './announce-record';
import { insertRecord, listRevertRecords, nextRecordNumber, recordOf } from './record.store';

export const ROWS_ON_RECORD = 500;

export type NewRecord = Omit<WardenRecord, 'version' | 'workspaceId' | 'number' | 'createdAt' | 'drill'>;

/** Writes the Warden's permanent records, each with its audit entry and, where one is due, its notice. */
@Injectable()
export class Recorder {
  constructor(
    private readonly keys: SigningKeys,
    private readonly audit: AuditLog,
  ) {}

  async add(tx: Transaction, fields: NewRecord): Promise<WardenRecord> {
    const record: WardenRecord = {
      version: 1,
      workspaceId: tx.workspaceId,
      number: await nextRecordNumber(tx),
      createdAt: new Date().toISOString(),
      drill: !!fields.caseId && (await isDrillCopy(tx, fields.caseId)),
      ...fields,
      rows: fields.rows?.slice(0, ROWS_ON_RECORD),
    };
    await insertRecord(tx, record, this.keys.sign(recordMessage(record)));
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
    this.audit.record(tx, { action: `warden.${kind}`, actorId, caseId, subjectId: personId, details });
    await announceRecord(tx, record);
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
  async reverts(tx: Transaction, caseId: string): Promise<WardenRecord[]> {
    const rows = await listRevertRecords(tx);
    return rows
      .filter((row) => this.isIntact(row))
      .map(recordOf)
      .filter((record) => record.revert?.subject.type === 'contributor' || record.caseId === caseId)
      .sort((left, right) => left.number - right.number);
  }
}
