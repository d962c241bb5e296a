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
import { Database, type Prisma, type Rows, type Tenant } from '@trails/database';
import { recordFileMessage, signOffMessage, verifySignature } from '@trails/ledger';
import { checkAccess } from '../access/standing';
import { AuditLog } from '../platform/audit-log';
import { numberCursor, toPage } from '../platform/paging';
import { found, Refusal } from '../platform/refusal';
import type { WorkspaceScope } from '../platform/scope';
import { SigningKeys } from '../platform/signing-keys';
import { readNames } from './names';
import { recordOf, RecordStore } from './record-store';

type RecordScope = WorkspaceScope & { recordId: string };

const include = { signOffs: { orderBy: { createdAt: 'asc' } } } as const;
type StoredRecord = Prisma.WardenRecordGetPayload<{ include: typeof include }>;

async function getRecord({ db }: Tenant, id: string): Promise<StoredRecord> {
  return found(await db.wardenRecord.findUnique({ where: { id }, include }), 'record');
}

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
    private readonly store: RecordStore,
    private readonly keys: SigningKeys,
    private readonly audit: AuditLog,
  ) {}

  async list(workspaceId: string, query: RecordsQuery): Promise<Page<RecordRow>> {
    const { caseId, personId, verdict, from, to } = query;
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const rows = await tenant.db.wardenRecord.findMany({
        where: {
          workspaceId,
          verdict,
          number: { lt: numberCursor(query) },
          caseIds: caseId ? { has: caseId } : undefined,
          personIds: personId ? { has: personId } : undefined,
          createdAt: { gte: from, lte: to },
          drill: query.drills === 'true' ? undefined : false,
        },
        include,
        orderBy: { number: 'desc' },
        take: query.limit + 1,
      });
      const idsOf = (row: StoredRecord): string[] => [...row.caseIds, ...row.personIds];
      const namesOf = await readNames(tenant, rows.flatMap(idsOf));
      const toRow = (row: StoredRecord): RecordRow => {
        const { contribution: _claim, rows: _rows, effects: _effects, ...record } = recordOf(row);
        const intact = this.store.isIntact(row);
        return { ...record, intact, signOffCount: row.signOffs.length, names: namesOf(idsOf(row)) };
      };
      return toPage(rows, query, (row) => row.number, toRow);
    });
  }

  async read({ workspaceId, recordId }: RecordScope): Promise<RecordView> {
    return this.database.inWorkspace(workspaceId, (tenant) => this.view(tenant, recordId));
  }

  async signOff({ workspaceId, recordId, userId }: RecordScope, note: string): Promise<RecordView> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const row = await getRecord(tenant, recordId);
      const refusal = await checkAccess(tenant, 'workspace:contribute', { userId });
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
      const { count } = await tenant.db.signOff.createMany({ data, skipDuplicates: true });
      if (count === 0) throw new Refusal(409, 'You have already signed off this record.');
      const details = { record: row.number };
      this.audit.record(tenant, {
        action: 'warden.signed-off',
        actorId: userId,
        subjectId: recordId,
        details,
      });
      return this.view(tenant, recordId);
    });
  }

  async export({ workspaceId, recordId }: RecordScope): Promise<RecordFile> {
    const row = await this.database.inWorkspace(workspaceId, (tenant) => getRecord(tenant, recordId));
    const content = {
      record: recordOf(row),
      signature: { keyId: row.keyId, value: row.signature },
      signOffs: row.signOffs.map(signedOff),
      exportedAt: new Date().toISOString(),
    };
    const signature = this.keys.sign(recordFileMessage(content));
    return { format: RECORD_FILE_FORMAT, version: 1, content, signature, keys: this.keys.publicKeys() };
  }

  private async view(tenant: Tenant, recordId: string): Promise<RecordView> {
    const row = await getRecord(tenant, recordId);
    const record = recordOf(row);
    const signOffs = row.signOffs.map(signedOff).map(({ signOff, signature }) => ({
      ...signOff,
      intact: verifySignature(signOffMessage(signOff), signature, this.keys.publicKeys()),
    }));
    const namesOf = await readNames(tenant, [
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
