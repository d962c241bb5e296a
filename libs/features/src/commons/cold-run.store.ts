import type { PageQuery } from '@trails/contracts';
import { column, inBatches, Prisma, type Rows, type Transaction } from '@trails/database';
import type { Manifest } from '@trails/swarm';
import { uuidCursor } from '../core';

export interface StoredColdRun {
  contributorId: string;
  graphVersion: number;
  manifest: Manifest;
  receipts: Uint8Array;
}

/** A twin is known by its run and a submission by its content, so that each is added once. */
export type ColdRunKey = { runId: string; fingerprint?: never } | { runId?: never; fingerprint: string };

/** The manifest is null once pruned or erased. */
export type ColdRunRow = Omit<Rows.ColdRun, 'receipts' | 'manifest'> & { manifest: Manifest | null };

async function listRows({ db }: Transaction, query: Prisma.ColdRunFindManyArgs): Promise<ColdRunRow[]> {
  return (await db.coldRun.findMany({ ...query, omit: { receipts: true } })) as unknown as ColdRunRow[];
}

export function findColdRuns(tx: Transaction, caseId: string, ids: string[]): Promise<ColdRunRow[]> {
  return listRows(tx, { where: { caseId, id: { in: ids } } });
}

/** Newest first: a page of them, or all. */
export function listSubmissions(tx: Transaction, caseId: string, query?: PageQuery): Promise<ColdRunRow[]> {
  return listRows(tx, {
    where: { caseId, origin: 'offline', id: { lt: query && uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query && query.limit + 1,
  });
}

/** The ids of the runs' twins, by run id. */
export async function findTwinIds(
  { db }: Transaction,
  runIds: string[],
): Promise<Map<string | null, string>> {
  const rows = await db.coldRun.findMany({
    where: { runId: { in: runIds } },
    select: { id: true, runId: true },
  });
  return new Map(rows.map(({ id, runId }) => [runId, id]));
}

export async function findColdRunId(
  { db }: Transaction,
  caseId: string,
  { key, contributorId }: { key: ColdRunKey; contributorId: string },
): Promise<string | undefined> {
  return (
    await db.coldRun.findFirst({
      where: key.runId ? key : { caseId, contributorId, ...key },
      select: { id: true },
    })
  )?.id;
}

/** The runs behind contributions, by id. One that is missing or pruned is left out. */
export async function readColdRuns(
  { db }: Transaction,
  caseId: string,
  ids: string[],
): Promise<Map<string, StoredColdRun>> {
  const rows = await db.coldRun.findMany({ where: { caseId, id: { in: ids } } });
  return new Map(
    rows
      .filter(({ manifest, receipts }) => manifest && receipts)
      .map((row) => [row.id, row as unknown as StoredColdRun]),
  );
}

export async function insertColdRuns(
  { db }: Transaction,
  caseId: string,
  runs: (StoredColdRun & { id: string; origin: string; key: ColdRunKey })[],
  createdAt: Date,
): Promise<void> {
  const data = runs.map(({ id, contributorId, key, origin, graphVersion, manifest, receipts }) => {
    return { id, caseId, contributorId, ...key, origin, graphVersion, manifest, receipts, createdAt };
  });
  await db.coldRun.createMany({ data: data as unknown as Prisma.ColdRunCreateManyInput[] });
}

/** With their sizes, which only Postgres knows. */
export function listUnprunedBefore(
  tx: Transaction,
  caseId: string,
  before: Date,
): Promise<{ id: string; bytes: number }[]> {
  return tx.rows({ id: column.text, bytes: column.number })`
    SELECT id, pg_column_size(receipts) + coalesce(pg_column_size(manifest), 0) AS bytes FROM cold_runs
    WHERE case_id = ${caseId}::uuid AND created_at < ${before} AND receipts IS NOT NULL`;
}

/** Drops their manifests and receipts. */
export async function pruneColdRuns({ db }: Transaction, ids: string[]): Promise<void> {
  const data = { manifest: Prisma.DbNull, receipts: null };
  await inBatches(ids, (batch) => db.coldRun.updateMany({ where: { id: { in: batch } }, data }));
}
