import type { Rows, Transaction } from '@trails/database';

const HOUR_MS = 3600_000;
const ABANDONED_AFTER_MS = 24 * HOUR_MS;
const TRASH_BATCH_SIZE = 200;

export function findStoredFiles(
  { db }: Transaction,
  caseId: string,
  documentIds: string[],
): Promise<Rows.StoredFile[]> {
  return db.storedFile.findMany({ where: { caseId, documentId: { in: documentIds } } });
}

/** False where the document has one already. */
export async function insertStoredFile(
  { db }: Transaction,
  data: Omit<Rows.StoredFile, 'workspaceId'>,
): Promise<boolean> {
  return (await db.storedFile.createMany({ data, skipDuplicates: true })).count > 0;
}

/** A trigger puts their objects in the trash. */
export async function deleteStoredFiles(
  { db }: Transaction,
  caseId: string,
  documentIds: string[],
): Promise<void> {
  await db.$executeRaw`DELETE FROM stored_files WHERE case_id = ${caseId}::uuid AND document_id = ANY (${documentIds}::text[])`;
}

/** An object that is still being written is trash only if nothing has adopted it within a day. */
export async function trashObject(
  { db, workspaceId }: Transaction,
  objectKey: string,
  state: 'unwanted' | 'being-written',
): Promise<void> {
  const dueAt = new Date(Date.now() + (state === 'unwanted' ? 0 : ABANDONED_AFTER_MS));
  await db.objectTrash.createMany({ data: { objectKey, workspaceId, dueAt } });
}

export async function forgetTrash({ db }: Transaction, objectKey: string): Promise<void> {
  await db.objectTrash.deleteMany({ where: { objectKey } });
}

export async function listDueTrash({ db }: Transaction, except: string[]): Promise<string[]> {
  // Dated by a clock that has since been set back. It may still be being written, so it is not due at once.
  await db.$executeRaw`
    WITH misdated AS (DELETE FROM object_trash WHERE due_at > ${new Date(Date.now() + ABANDONED_AFTER_MS + HOUR_MS)} RETURNING *)
    INSERT INTO object_trash (object_key, workspace_id, due_at)
    SELECT DISTINCT object_key, workspace_id, ${new Date(Date.now() + HOUR_MS)}::timestamptz FROM misdated`;
  const rows = await db.objectTrash.findMany({
    where: { dueAt: { lte: new Date() }, objectKey: { notIn: except } },
    take: TRASH_BATCH_SIZE,
  });
  return rows.map(({ objectKey }) => objectKey);
}

/** By workspace, how many objects were due for deletion before a time. */
export async function countOverdueTrash({ db }: Transaction, before: Date): Promise<[string, number][]> {
  const groups = await db.objectTrash.groupBy({
    by: ['workspaceId'],
    where: { dueAt: { lt: before } },
    _count: true,
  });
  return groups.map(({ workspaceId, _count }) => [workspaceId, _count]);
}
