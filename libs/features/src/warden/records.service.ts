import { Injectable } from '@nestjs/common';
import {
  type Page,
  RECORD_FILE_FORMAT,
  type RecordFile,
  type RecordRow,
  type RecordsQuery,
  type RecordView,
  type WardenRecord,
} from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { recordFileMessage, signOffMessage, verifySignature } from '@trails/ledger';
import { checkAccess } from '../access';
import { AuditLog } from '../audit';
import { Refusal, toPage, type WorkspaceScope } from '../core';
import { SigningKeys } from '../signing';
import { readNames } from './names';
import { getRecord, insertSignOff, pageOfRecords, recordOf, type StoredRecord } from './record.store';
import { Recorder } from './recorder';

type RecordScope = WorkspaceScope & { recordId: string };

function signedOff(row: Rows.SignOff): RecordFile['content']['signOffs'][number] {
  const { recordId, reviewerId, note, createdAt, keyId, signature: value } = row;
  return {
    signOff: { recordId, reviewerId, note, createdAt: createdAt.toISOString() },
    signature: { keyId, value },
  };
}

/** The reviewers' side of the Warden's records. */
@Injectable()
export class RecordsService {
  constructor(
    private readonly database: Database,
    private readonly store: Recorder,
    private readonly keys: SigningKeys,
    private readonly audit: AuditLog,
  ) {}

  async list(workspaceId: string, query: RecordsQuery): Promise<Page<RecordRow>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfRecords(tx, query);
      const idsOf = (row: StoredRecord): string[] => [...row.caseIds, ...row.personIds];
      const namesOf = await readNames(tx, rows.flatMap(idsOf));
      const toRow = (row: StoredRecord): RecordRow => {
        const { contribution: _claim, rows: _rows, effects: _effects, ...record } = recordOf(row);
        const intact = this.store.isIntact(row);
        return { ...record, intact, signOffCount: row.signOffs.length, names: namesOf(idsOf(row)) };
      };
      return toPage(rows, query, (row) => row.number, toRow);
    });
  }

  async read({ workspaceId, recordId }: RecordScope): Promise<RecordView> {
    return this.database.inWorkspace(workspaceId, (tx) => this.view(tx, recordId));
  }

  async signOff({ workspaceId, recordId, userId }: RecordScope, note: string): Promise<RecordView> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const row = await getRecord(tx, recordId);
      const refusal = await checkAccess(tx, 'workspace:contribute', { userId });
      if (refusal) throw refusal;
      if (!this.store.isIntact(row)) throw new Refusal(409, 'This record has been changed in storage.');
      requireBystander(recordOf(row), userId);
      const signOff = {
        recordId,
        reviewerId: userId,
        note,
        createdAt: new Date().toISOString(),
      };
      const { keyId, value: signature } = this.keys.sign(signOffMessage(signOff));
      const data = { ...signOff, keyId, signature };
      if (!(await insertSignOff(tx, data)))
        throw new Refusal(409, 'You have already signed off this record.');
      const details = { record: row.number };
      this.audit.record(tx, {
        action: 'warden.signed-off',
        actorId: userId,
        subjectId: recordId,
        details,
      });
      return this.view(tx, recordId);
    });
  }

  async export({ workspaceId, recordId }: RecordScope): Promise<RecordFile> {
    const row = await this.database.inWorkspace(workspaceId, (tx) => getRecord(tx, recordId));
    const content = {
      record: recordOf(row),
      signature: { keyId: row.keyId, value: row.signature },
      signOffs: row.signOffs.map(signedOff),
      exportedAt: new Date().toISOString(),
    };
    const signature = this.keys.sign(recordFileMessage(content));
    return { format: RECORD_FILE_FORMAT, version: 1, content, signature, keys: this.keys.publicKeys() };
  }

  private async view(tx: Transaction, recordId: string): Promise<RecordView> {
    const row = await getRecord(tx, recordId);
    const record = recordOf(row);
    const signOffs = row.signOffs.map(signedOff).map(({ signOff, signature }) => ({
      ...signOff,
      intact: verifySignature(signOffMessage(signOff), signature, this.keys.publicKeys()),
    }));
    const namesOf = await readNames(tx, [
      ...row.caseIds,
      ...row.personIds,
      ...signOffs.map(({ reviewerId }) => reviewerId),
      ...(record.rows ?? []).flatMap(({ claimed, recomputed }) => [
        claimed?.contributorId,
        recomputed?.contributorId,
      ]),
    ]);
    return { record, intact: this.store.isIntact(row), signOffs, names: namesOf() };
  }
}

function requireBystander({ personId, actorId }: WardenRecord, userId: string): void {
  if (userId === personId || userId === actorId) {
    throw new Refusal(409, 'This record is about you or by you, so someone else must sign it off.');
  }
}
