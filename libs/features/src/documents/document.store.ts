import { type CaseState, ERASED_TEXT, type PageQuery } from '@trails/contracts';
import { column, inBatches, Prisma, type Rows, type Transaction } from '@trails/database';
import { READER_VERSION } from '@trails/documents';
import { found } from '../core';
import type { Erasure } from '../redaction';

/** What is needed of a document to take it out of a case with its archive or message. */
export type Relative = Pick<
  Rows.Document,
  'id' | 'status' | 'names' | 'parentIds' | 'direct' | 'toggledIn' | 'rereadIn' | 'fragmentCount'
>;

export interface DocumentQuery extends PageQuery {
  status?: string;
  outdated?: 'true';
  name?: string;
  folder?: string;
  parentId?: string;
}

export const REREADABLE = { status: { in: ['ready', 'failed'] }, hasOriginal: true };
export const OUTDATED = { ...REREADABLE, readerVersion: { lt: READER_VERSION } };

const { flag, number, numbers, text, texts } = column;

export async function findDocument(
  { db }: Transaction,
  { caseId, documentId }: { caseId: string; documentId: string },
): Promise<Rows.Document> {
  return found(await db.document.findFirst({ where: { caseId, id: documentId } }), 'document');
}

export async function findDocuments(
  { db }: Transaction,
  caseId: string,
  ids: string[],
): Promise<Rows.Document[]> {
  const find = (batch: string[]): Promise<Rows.Document[]> =>
    db.document.findMany({ where: { caseId, id: { in: batch } }, orderBy: { id: 'asc' } });
  return (await inBatches(ids.toSorted(), find)).flat();
}

/** By name. Prisma can neither search nor sort by a list's items. */
export async function pageOfDocuments(
  tx: Transaction,
  caseId: string,
  query: DocumentQuery,
): Promise<Rows.Document[]> {
  const { status = null, name = null, parentId = null, cursor = null } = query;
  const prefix = query.folder ? `${query.folder}/` : null;
  const listed = await tx.rows({ id: text })`
    SELECT id FROM documents
    WHERE case_id = ${caseId}::uuid AND (${status}::text IS NULL OR status = ${status})
      AND (${!query.outdated} OR (status = ANY (${REREADABLE.status.in}::text[]) AND has_original
        AND reader_version < ${READER_VERSION}))
      AND (${parentId}::text IS NULL OR ${parentId} = ANY (parent_ids))
      AND (${prefix}::text IS NULL OR EXISTS (SELECT FROM unnest(names) AS name WHERE starts_with(name, ${prefix})))
      AND (${name}::text IS NULL OR strpos(lower(array_to_string(names, E'\n')), lower(normalize(${name}))) > 0)
      AND (${cursor}::text IS NULL OR (names[1], id) >
        (SELECT names[1], id FROM documents WHERE case_id = ${caseId}::uuid AND id = ${cursor}))
    ORDER BY names[1], id LIMIT ${query.limit + 1}`;
  const places = new Map(listed.map(({ id }, place) => [id, place]));
  const rows = await findDocuments(tx, caseId, [...places.keys()]);
  return rows.sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
}

/** By id, the names of every document that some version up to `version` holds. */
export async function readDocumentNames(
  { db }: Transaction,
  caseId: string,
  version?: number,
): Promise<Map<string, string[]>> {
  const rows = await db.document.findMany({
    where: { caseId, addedIn: { lte: version } },
    select: { id: true, names: true },
    orderBy: { id: 'asc' },
  });
  return new Map(rows.map(({ id, names }) => [id, names]));
}

/** A document that is being read again keeps its fragments meanwhile, so those count. */
export async function countEvidence(
  { db }: Transaction,
  caseId: string,
): Promise<Pick<CaseState, 'fragmentCount' | 'documentCounts'>> {
  const groups = await db.document.groupBy({
    by: ['status'],
    where: { caseId },
    _count: true,
    _sum: { fragmentCount: true },
  });
  const [pending, ready, failed] = ['pending', 'ready', 'failed'].map((status) =>
    groups.find((group) => group.status === status),
  );
  return {
    fragmentCount: (ready?._sum.fragmentCount ?? 0) + (pending?._sum.fragmentCount ?? 0),
    documentCounts: { pending: pending?._count ?? 0, ready: ready?._count ?? 0, failed: failed?._count ?? 0 },
  };
}

export function countOutdated({ db }: Transaction, caseId: string): Promise<number> {
  return db.document.count({ where: { caseId, ...OUTDATED } });
}

/** Of the case, or of those with `ids`. */
export function countErased({ db }: Transaction, caseId: string, ids?: string[]): Promise<number> {
  return db.document.count({ where: { caseId, status: 'erased', id: { in: ids } } });
}

/** The documents that no longer count, by id. */
export async function absentDocuments(
  { db }: Transaction,
  caseId: string,
): Promise<Map<string, 'withdrawn' | 'erased'>> {
  const rows = await db.document.findMany({
    where: { caseId, status: { in: ['withdrawn', 'erased'] } },
    select: { id: true, status: true },
  });
  return new Map(rows.map(({ id, status }) => [id, status as 'withdrawn' | 'erased']));
}

export async function sumDocumentBytes({ db }: Transaction, caseIds: string[]): Promise<number> {
  const { _sum } = await db.document.aggregate({
    where: { caseId: { in: caseIds } },
    _sum: { sizeBytes: true },
  });
  return _sum.sizeBytes ?? 0;
}

/** A workspace's uploads take turns from here to their commit. */
export async function lockStorage({ db, workspaceId }: Transaction): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('storage' || ${workspaceId}::uuid, 0))`;
}

/** Each toggle takes a document out or brings it back. */
export function documentsInVersion(
  tx: Transaction,
  caseId: string,
  version: number,
): Promise<Pick<Rows.Document, 'id' | 'status' | 'fragmentCount' | 'rereadIn'>[]> {
  return tx.rows({ id: text, status: text, fragmentCount: number, rereadIn: numbers })`
    SELECT id, status, fragment_count AS "fragmentCount", reread_in AS "rereadIn" FROM documents
    WHERE case_id = ${caseId}::uuid AND added_in <= ${version}
      AND (toggled_in = '{}' OR (SELECT count(*) % 2 = 0 FROM unnest(toggled_in) AS at WHERE at <= ${version}))`;
}

/** The documents that came inside any of these. */
export function childrenOf(tx: Transaction, caseId: string, parentIds: string[]): Promise<Relative[]> {
  // IS TRUE has the ids hashed once. Comparing arrays would take the square of a mailbox's size.
  return tx.rows({
    id: text,
    status: text,
    names: texts,
    parentIds: texts,
    direct: flag,
    toggledIn: numbers,
    rereadIn: numbers,
    fragmentCount: number,
  })`
    SELECT id, status, names, parent_ids AS "parentIds", direct, toggled_in AS "toggledIn",
      reread_in AS "rereadIn", fragment_count AS "fragmentCount"
    FROM documents WHERE case_id = ${caseId}::uuid AND EXISTS (
      SELECT FROM unnest(parent_ids) AS parent WHERE (parent IN (SELECT unnest(${parentIds}::text[]))) IS TRUE)`;
}

export async function updateDocuments(
  tx: Transaction,
  caseId: string,
  ids: string[],
  data: Prisma.DocumentUpdateManyMutationInput,
): Promise<void> {
  tx.requireLock(caseId);
  await inBatches(ids, (batch) => tx.db.document.updateMany({ where: { caseId, id: { in: batch } }, data }));
}

export async function toggleDocuments(
  { db }: Transaction,
  caseId: string,
  ids: string[],
  status: string,
  version: number,
): Promise<void> {
  await db.$executeRaw`
    UPDATE documents SET status = ${status}, toggled_in = toggled_in || ${version}::integer
    WHERE case_id = ${caseId}::uuid AND id = ANY (${ids}::text[])`;
}

/** Leaves each row its id and nothing else. */
export async function blankDocuments(
  { db }: Transaction,
  { caseId, documentIds, version }: Erasure,
): Promise<void> {
  await db.$executeRaw`
    UPDATE documents SET
      toggled_in = CASE WHEN added_in IS NULL OR status = 'withdrawn' THEN toggled_in
        ELSE toggled_in || ${version}::integer END,
      status = 'erased', names = ARRAY[${ERASED_TEXT}::text], size_bytes = 0, fragment_count = 0,
      has_original = false, details = NULL, provenance = NULL, page_count = NULL, pages_read = NULL,
      failure_code = NULL, failure_reason = NULL
    WHERE case_id = ${caseId}::uuid AND id = ANY (${documentIds}::text[])`;
}

/** Returns the parents of those that still had theirs. */
export async function markWithoutOriginal(tx: Transaction, caseId: string, ids: string[]): Promise<string[]> {
  const rows = await tx.rows({ parentIds: texts })`
    UPDATE documents SET has_original = false
    WHERE case_id = ${caseId}::uuid AND id = ANY (${ids}::text[]) AND has_original
    RETURNING parent_ids AS "parentIds"`;
  return rows.flatMap((row) => row.parentIds);
}

/** Those that have been read. The rows never leave Postgres. */
export async function copyDocuments({ db }: Transaction, caseId: string, copyId: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO documents SELECT copied.*
    FROM (SELECT source FROM documents source WHERE case_id = ${caseId}::uuid AND status <> 'pending') rows,
      json_populate_record(rows.source, json_build_object('case_id', ${copyId}::text)) copied`;
}

/** By id. Every run and page asks for hundreds, which Prisma would spell out one by one. */
export async function findCitedDocuments(
  tx: Transaction,
  caseId: string,
  ids: string[],
): Promise<Map<string, { name: string; status: string; rereadIn: number[] }>> {
  const rows = await tx.rows({ id: text, name: text, status: text, rereadIn: numbers })`
    SELECT id, names[1] AS name, status, reread_in AS "rereadIn" FROM documents
    WHERE case_id = ${caseId}::uuid AND id = ANY (${ids}::text[])`;
  return new Map(rows.map((row) => [row.id, row]));
}
