import type { PageQuery, ReportContent } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { numberCursor } from '../core';

export type VersionSummary = Omit<Rows.ReportVersion, 'content' | 'workspaceId'>;
export type Version = VersionSummary & { content: ReportContent };

/** The latest, unless a number is given. */
export async function findVersion(
  { db }: Transaction,
  caseId: string,
  number?: number,
): Promise<Version | null> {
  const row = await db.reportVersion.findFirst({ where: { caseId, number }, orderBy: { number: 'desc' } });
  return row as Version | null;
}

export function pageOfVersions(
  { db }: Transaction,
  caseId: string,
  query: PageQuery,
): Promise<VersionSummary[]> {
  return db.reportVersion.findMany({
    where: { caseId, number: { lt: numberCursor(query) } },
    omit: { content: true },
    orderBy: { number: 'desc' },
    take: query.limit + 1,
  });
}

export async function writeVersion({ db }: Transaction, version: Version): Promise<void> {
  const { caseId, number } = version;
  const data = { ...version, content: version.content as object };
  await db.reportVersion.upsert({
    where: { caseId_number: { caseId, number } },
    create: data,
    update: data,
    select: { number: true },
  });
}
