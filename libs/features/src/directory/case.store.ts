import { Prisma, type Rows, type Transaction } from '@trails/database';
import { found } from '../core';
import { matching } from './search';

/** `members` holds the row of the person who asked, if any. */
export type CaseWithMember = Rows.Case & { members: Rows.CaseMember[] };

export function findCase({ db }: Transaction, id: string): Promise<Rows.Case | null> {
  return db.case.findUnique({ where: { id } });
}

export async function getCase(tx: Transaction, id: string): Promise<Rows.Case> {
  return found(await findCase(tx, id), 'case');
}

/** All of the workspace's, or those of `ids`. Newest first. */
export function listCases(
  { db, workspaceId }: Transaction,
  { ids, beforeId, take }: { ids?: string[]; beforeId?: string; take?: number } = {},
): Promise<Pick<Rows.Case, 'id' | 'title' | 'createdAt'>[]> {
  return db.case.findMany({
    where: { workspaceId, id: { in: ids, lt: beforeId } },
    select: { id: true, title: true, createdAt: true },
    orderBy: { id: 'desc' },
    take,
  });
}

export function listCasesFor(
  { db, workspaceId }: Transaction,
  userId: string,
  {
    ids,
    beforeId,
    onlyOwn,
    q,
    take,
  }: { q?: string; ids?: string[]; beforeId?: string; onlyOwn?: boolean; take?: number },
): Promise<CaseWithMember[]> {
  return db.case.findMany({
    where: {
      workspaceId,
      id: { in: ids, lt: beforeId },
      members: onlyOwn ? { some: { userId } } : undefined,
      ...matching(q, 'title'),
    },
    include: { members: { where: { userId } } },
    orderBy: { id: 'desc' },
    take,
  });
}

export async function insertCase(
  tx: Transaction,
  data: Pick<Prisma.CaseCreateInput, 'id' | 'title' | 'description' | 'graphVersion'>,
): Promise<Rows.Case> {
  const row = await tx.db.case.create({ data });
  tx.ownNewCase(row.id);
  return row;
}

export async function updateCase(
  tx: Transaction,
  id: string,
  data: Partial<Pick<Rows.Case, 'title' | 'description' | 'closed' | 'movedIn'>>,
): Promise<void> {
  tx.requireLock(id);
  await tx.db.case.updateMany({ where: { id }, data });
}

/** Every row of a case goes with it, by its foreign key. */
export async function deleteCase({ db }: Transaction, id: string): Promise<void> {
  await db.case.deleteMany({ where: { id } });
}

async function next(tx: Transaction, id: string, counter: 'graphVersion' | 'eventSequence'): Promise<number> {
  tx.requireLock(id);
  return (await tx.db.case.update({ where: { id }, data: { [counter]: { increment: 1 } } }))[counter];
}

export const nextGraphVersion = (tx: Transaction, caseId: string): Promise<number> =>
  next(tx, caseId, 'graphVersion');

export const nextEventSequence = (tx: Transaction, caseId: string): Promise<number> =>
  next(tx, caseId, 'eventSequence');
