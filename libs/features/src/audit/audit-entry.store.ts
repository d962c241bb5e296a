import type { AuditFilters, AuditQuery } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { CHAIN_START } from '@trails/ledger';
import { numberCursor } from '../core';

const EXPORT_PAGE_SIZE = 2000;

export async function readAuditHead({
  db,
  workspaceId,
}: Transaction): Promise<{ sequence: number; hash: string }> {
  const last = await db.auditEntry.findFirst({
    where: { workspaceId },
    select: { sequence: true, hash: true },
    orderBy: { sequence: 'desc' },
  });
  return last ?? { sequence: 0, hash: CHAIN_START };
}

export async function lockAuditLog({ db, workspaceId }: Transaction): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('audit' || ${workspaceId}::uuid, 0))`;
}

export async function insertAuditEntry(
  { db }: Transaction,
  data: Prisma.AuditEntryCreateManyInput,
): Promise<void> {
  await db.auditEntry.createMany({ data });
}

export function pageOfAuditEntries(
  { db, workspaceId }: Transaction,
  query: AuditQuery,
): Promise<Rows.AuditEntry[]> {
  return db.auditEntry.findMany({
    where: {
      workspaceId,
      actorId: query.actorId,
      caseId: query.caseId,
      action: { startsWith: query.action },
      createdAt: { gte: query.from, lte: query.to },
      sequence: { lt: numberCursor(query) },
    },
    orderBy: { sequence: 'desc' },
    take: query.limit + 1,
  });
}

/** The first page of the entries after one, up to and including another. */
export function auditEntriesBetween(
  { db, workspaceId }: Transaction,
  after: number,
  last: number,
): Promise<Rows.AuditEntry[]> {
  return db.auditEntry.findMany({
    where: { workspaceId, sequence: { gt: after, lte: last } },
    orderBy: { sequence: 'asc' },
    take: EXPORT_PAGE_SIZE,
  });
}

/** Their titles are known from the entries that record the deletions. */
export async function readDeletedCases({
  db,
  workspaceId,
}: Transaction): Promise<AuditFilters['deletedCases']> {
  const rows = await db.auditEntry.findMany({ where: { workspaceId, action: 'case.deleted' } });
  return rows.flatMap(({ caseId: id, details }) => {
    const { title } = details as { title?: string };
    return id && title !== undefined ? { id, title } : [];
  });
}
