import type { PageQuery, ResearchAnalysis, ResearchRequest } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { type CaseScope, uuidCursor } from '../core';
import type { Erasure } from '../redaction';

export type ResearchChange = Prisma.ResearchUpdateManyMutationInput;

/** The service that the workspace may send to, if any. */
export async function findConsent({ db, workspaceId }: Transaction): Promise<string | undefined> {
  return (await db.researchConsent.findUnique({ where: { workspaceId } }))?.serviceUrl;
}

export async function saveConsent(
  { db, workspaceId }: Transaction,
  serviceUrl: string | null,
): Promise<void> {
  await db.researchConsent.deleteMany({ where: { workspaceId } });
  if (serviceUrl) await db.researchConsent.createMany({ data: { serviceUrl }, skipDuplicates: true });
}

export function insertResearch(
  { db }: Transaction,
  { caseId, userId }: CaseScope,
  request: ResearchRequest,
): Promise<Rows.Research> {
  return db.research.create({ data: { caseId, authorId: userId, request } });
}

export function findResearch({ db }: Transaction, caseId: string, id: string): Promise<Rows.Research | null> {
  return db.research.findFirst({ where: { caseId, id } });
}

export function countFetching({ db }: Transaction, caseId: string): Promise<number> {
  return db.research.count({ where: { caseId, status: 'fetching' } });
}

export function pageOfResearch(
  { db }: Transaction,
  caseId: string,
  query: PageQuery,
): Promise<Rows.Research[]> {
  return db.research.findMany({
    where: { caseId, id: { lt: uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  });
}

/** Whatever its status, or only while it has one of `statuses`. */
export async function updateResearch(
  { db }: Transaction,
  id: string,
  data: ResearchChange,
  statuses?: string[],
): Promise<void> {
  await db.research.updateMany({ where: { id, status: { in: statuses } }, data });
}

/**
 * A single page's record is nothing but its address. A model's hypotheses draw on every page, so all its work goes.
 * Returns the words of those hypotheses.
 */
export async function blankResearch(
  { db }: Transaction,
  { caseId, documentIds }: Erasure,
): Promise<string[]> {
  const where = { caseId, documentIds: { hasSome: documentIds } };
  const rows = await db.research.findMany({ where });
  const pages = rows.filter(({ request }) => (request as ResearchRequest).kind === 'page');
  await db.research.deleteMany({ where: { id: { in: pages.map(({ id }) => id) } } });
  await db.research.updateMany({ where, data: { analysis: Prisma.DbNull } });
  return rows.flatMap(
    ({ analysis }) => (analysis as ResearchAnalysis | null)?.hypotheses.map(({ text }) => text) ?? [],
  );
}
