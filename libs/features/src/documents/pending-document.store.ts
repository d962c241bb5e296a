import type { Provenance } from '@trails/contracts';
import { column, inBatches, Prisma, type Rows, type Transaction } from '@trails/database';
import { OUTDATED, REREADABLE } from './document.store';

/** Files inside an upload take its time, so that a run which waits for the upload waits for them too. */
export interface Upload {
  uploadId: string;
  uploaderId: string;
  createdAt?: Date;
}

export type NewDocument = Pick<Rows.Document, 'id' | 'names' | 'parentIds' | 'direct' | 'depth'> & {
  size: number;
  provenance?: Provenance;
  allowanceBytes?: number;
};

/** What a reading makes of a document's row. `names` is how many it had when the reading began. */
export interface Settlement {
  id: string;
  names: number;
  status: string;
  ocr: string | null;
  reader: number;
  fragments: number;
  pages?: number | null;
  details: unknown;
  code?: string;
  reason?: string;
}

export const PENDING_AGAIN = { status: 'pending', failureCode: null, failureReason: null, ocr: null };

/** One parameter for all rows: Prisma's own insert costs more for each than reading a small file does. */
export async function insertDocuments(
  tx: Transaction,
  caseId: string,
  upload: Upload,
  rows: NewDocument[],
): Promise<void> {
  tx.requireLock(caseId);
  await tx.db.$executeRaw`
    INSERT INTO documents (case_id, upload_id, uploader_id, created_at,
      id, size_bytes, provenance, depth, allowance_bytes, names, parent_ids, direct)
    SELECT ${caseId}::uuid, ${upload.uploadId}::uuid, ${upload.uploaderId}::uuid,
      coalesce(${upload.createdAt?.toISOString() ?? null}::timestamptz, now()), r.*
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS r (id text, size integer, provenance json,
      depth integer, "allowanceBytes" float8, names text[], "parentIds" text[], direct boolean)`;
}

/** Smallest first. `typedOnly` leaves out those that await OCR. */
export function listPending(
  { db }: Transaction,
  { caseId, uploadId }: { caseId: string; uploadId: string },
  { take, typedOnly = false }: { take: number; typedOnly?: boolean },
): Promise<Rows.Document[]> {
  return db.document.findMany({
    where: { caseId, uploadId, status: 'pending', ...(typedOnly && { ocr: null }) },
    orderBy: { sizeBytes: 'asc' },
    take,
  });
}

export async function hasPendingFrom({ db }: Transaction, caseId: string, latest: Date): Promise<boolean> {
  // A `Date` has lost the microseconds that Postgres stamps.
  const createdAt = { lt: new Date(latest.getTime() + 1) };
  return (
    (await db.document.findFirst({
      where: { caseId, status: 'pending', createdAt },
      select: { id: true },
    })) !== null
  );
}

export async function notePagesRead(
  { db }: Transaction,
  caseId: string,
  id: string,
  data: { pagesRead: number; pageCount: number },
): Promise<void> {
  await db.document.updateMany({ where: { caseId, id, status: 'pending' }, data });
}

/**
 * Returns the ids that changed. Only what is still pending does, so a second delivery of the job stores nothing
 * twice. A document that gained a name while it was being read stays pending, since the name may be of another format.
 */
export async function settleDocuments(
  tx: Transaction,
  caseId: string,
  rows: Settlement[],
): Promise<Set<string>> {
  tx.requireLock(caseId);
  const changed = await tx.rows({ id: column.text })`
    UPDATE documents d SET status = r.status, fragment_count = r.fragments, failure_code = r.code,
      failure_reason = r.reason, details = r.details, page_count = r.pages, pages_read = NULL,
      reader_version = r.reader, ocr = r.ocr
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS r (id text, names integer, status text,
      fragments integer, code text, reason text, details json, pages integer, reader integer, ocr text)
    WHERE d.case_id = ${caseId}::uuid AND d.id = ANY (${rows.map(({ id }) => id)}::text[]) AND d.id = r.id
      AND d.status = 'pending' AND cardinality(d.names) = r.names AND (d.ocr IS NULL OR r.ocr = 'done')
    RETURNING d.id`;
  return new Set(changed.map(({ id }) => id));
}

export async function failPending(
  { db }: Transaction,
  caseId: string,
  uploadId: string,
  { code, message }: { code: string; message: string },
): Promise<void> {
  const where = { caseId, uploadId, status: 'pending' };
  // One that has a reading keeps it, and can be read again.
  await db.document.updateMany({
    where: { ...where, details: { not: Prisma.AnyNull } },
    data: { status: 'ready', pagesRead: null, readerVersion: 0 },
  });
  await db.document.updateMany({
    where,
    data: { status: 'failed', failureCode: code, failureReason: message, pagesRead: null },
  });
}

/** Those of `ids` that can be read again, or with none given, all that are outdated. Returns their ids. */
export async function queueAgain(
  { db }: Transaction,
  caseId: string,
  upload: Upload,
  ids?: string[],
): Promise<string[]> {
  const queue = (where: Prisma.DocumentWhereInput): Promise<{ id: string }[]> =>
    db.document.updateManyAndReturn({
      where: { caseId, ...where },
      data: { ...PENDING_AGAIN, ...upload },
      select: { id: true },
    });
  const rows = ids
    ? (await inBatches(ids, (batch) => queue({ ...REREADABLE, id: { in: batch } }))).flat()
    : await queue(OUTDATED);
  return rows.map(({ id }) => id);
}

export async function outdateScans({ db, workspaceId }: Transaction): Promise<void> {
  await db.document.updateMany({ where: { workspaceId, ocr: 'done' }, data: { readerVersion: 0 } });
}

/** Has Postgres count the evidence tables again, with this transaction's rows. */
export async function refreshStatistics({ db }: Transaction): Promise<void> {
  await db.$executeRaw`SELECT refresh_statistics()`;
}
