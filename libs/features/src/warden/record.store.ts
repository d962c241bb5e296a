import type { RecordsQuery, Signature, WardenRecord } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { found, numberCursor } from '../core';

const include = { signOffs: { orderBy: { createdAt: 'asc' } } } as const;

export type StoredRecord = Prisma.WardenRecordGetPayload<{ include: typeof include }>;

export const recordOf = (row: Rows.WardenRecord): WardenRecord => row.body as unknown as WardenRecord;

/** It takes a lock of its own, so lock no membership after this. */
export async function nextRecordNumber({ db, workspaceId }: Transaction): Promise<number> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('warden' || ${workspaceId}::uuid, 0))`;
  const { _max } = await db.wardenRecord.aggregate({ where: { workspaceId }, _max: { number: true } });
  return (_max.number ?? 0) + 1;
}

export async function insertRecord(
  { db }: Transaction,
  record: WardenRecord,
  { keyId, value: signature }: Signature,
): Promise<void> {
  const { id, number, verdict, drill, createdAt } = record;
  const present = (ids: (string | undefined)[]): string[] =>
    [...new Set(ids)].filter((id) => id !== undefined);
  const caseIds = present([record.caseId, ...record.effects.map((effect) => effect.caseId)]);
  const personIds = present([record.personId, record.actorId]);
  const filters = { caseIds, personIds, verdict, drill, createdAt, reverts: record.revert !== undefined };
  await db.wardenRecord.createMany({ data: { id, number, ...filters, body: record, keyId, signature } });
}

export async function getRecord({ db }: Transaction, id: string): Promise<StoredRecord> {
  return found(await db.wardenRecord.findUnique({ where: { id }, include }), 'record');
}

export async function findLatestRecord(
  { db }: Transaction,
  caseId: string,
): Promise<WardenRecord | undefined> {
  const row = await db.wardenRecord.findFirst({
    where: { caseIds: { has: caseId } },
    orderBy: { number: 'desc' },
  });
  return row ? recordOf(row) : undefined;
}

export function listRevertRecords({ db, workspaceId }: Transaction): Promise<Rows.WardenRecord[]> {
  return db.wardenRecord.findMany({ where: { workspaceId, reverts: true, drill: false } });
}

export function pageOfRecords(
  { db, workspaceId }: Transaction,
  query: RecordsQuery,
): Promise<StoredRecord[]> {
  const { caseId, personId, verdict, from, to } = query;
  return db.wardenRecord.findMany({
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
}

/** False where that reviewer has signed the record off already. */
export async function insertSignOff(
  { db }: Transaction,
  data: Prisma.SignOffCreateManyInput,
): Promise<boolean> {
  return (await db.signOff.createMany({ data, skipDuplicates: true })).count > 0;
}
