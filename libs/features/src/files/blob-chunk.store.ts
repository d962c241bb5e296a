import { Database, inline, type Transaction } from '@trails/database';
import type { CaseKey } from '../core';

/** A graph's `checkpoint` and its `seal` go by a name of their own. The rest go by their document's id. */
export type BlobKind = 'original' | 'segment' | 'boxes' | 'checkpoint' | 'seal';

export interface Chunk {
  documentId: string;
  position: number;
  bytes: Uint8Array;
}

/** As two values and not four for each row: preparing a value costs more than storing a small file does. */
export async function insertChunks(
  { db }: Transaction,
  caseId: string,
  kind: BlobKind,
  chunks: Chunk[],
): Promise<void> {
  let end = 0;
  const places = chunks.map(({ documentId: id, position, bytes: { length } }) => {
    return { id, position, start: (end += length) - length + 1, length };
  });
  await db.$executeRaw`
    INSERT INTO blob_chunks (case_id, kind, document_id, position, bytes)
    SELECT ${caseId}::uuid, ${kind}, id, position,
      substr(${Buffer.concat(chunks.map(({ bytes }) => bytes))}::bytea, start, length)
    FROM json_to_recordset(${JSON.stringify(places)}::json)
      AS place (id text, position integer, start integer, length integer)
    ON CONFLICT DO NOTHING`;
}

/** The one way to read blobs: hands over each piece of each, in order, with the size of the whole. */
export async function streamBlobs(
  database: Database,
  { workspaceId, caseId }: CaseKey,
  { kind, ids }: { kind: BlobKind; ids: string[] },
  take: (id: string, size: number, pieces: Buffer[]) => void,
): Promise<void> {
  const query = inline`
    SELECT document_id, sum(length(bytes)) OVER (PARTITION BY document_id), bytes FROM blob_chunks
    WHERE case_id = ${caseId} AND kind = ${kind} AND document_id = ANY (string_to_array(${ids.join()}, ','))
    ORDER BY document_id, position`;
  await database.streamRows(workspaceId, query, ([id, size, pieces]) =>
    take(Buffer.concat(id).toString(), Number(Buffer.concat(size).readBigInt64BE()), pieces),
  );
}

export async function firstBlobId(
  { db }: Transaction,
  caseId: string,
  kind: BlobKind,
): Promise<string | undefined> {
  return (await db.blobChunk.findFirst({ where: { caseId, kind }, select: { documentId: true } }))
    ?.documentId;
}

export function countChunks(
  { db }: Transaction,
  caseId: string,
  kind: BlobKind,
  documentId: string,
): Promise<number> {
  return db.blobChunk.count({ where: { caseId, kind, documentId } });
}

/** Returns how many chunks went. */
export function deleteChunks(
  { db }: Transaction,
  caseId: string,
  kinds: BlobKind[],
  ids: string[],
): Promise<number> {
  return db.$executeRaw`
    DELETE FROM blob_chunks
    WHERE case_id = ${caseId}::uuid AND kind = ANY (${kinds}::text[]) AND document_id = ANY (${ids}::text[])`;
}

export async function deleteOtherBlobs(
  { db }: Transaction,
  caseId: string,
  kinds: BlobKind[],
  keptId: string,
): Promise<void> {
  await db.blobChunk.deleteMany({ where: { caseId, kind: { in: kinds }, documentId: { not: keptId } } });
}

/** All of a kind, or the one that `id` names. The bytes never leave Postgres. */
export async function copyBlobs(
  { db }: Transaction,
  caseId: string,
  copyId: string,
  kind: BlobKind,
  id: string | null = null,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO blob_chunks (case_id, kind, document_id, position, bytes)
    SELECT ${copyId}::uuid, kind, document_id, position, bytes FROM blob_chunks
    WHERE case_id = ${caseId}::uuid AND kind = ${kind} AND coalesce(document_id = ${id}, true)`;
}
