import type { DepositTarget, MarkLabel, Topic } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { type Mark, utcDay } from '@trails/ledger';

export async function insertMark({ db }: Transaction, data: Prisma.MarkCreateInput): Promise<Mark> {
  const row = await db.mark.create({ data });
  return {
    id: row.id,
    contributorId: row.authorId,
    day: utcDay(row.createdAt.getTime()),
    hypothesisId: row.hypothesisId,
    target: row.target as DepositTarget,
    targetId: row.targetId,
    label: row.label as MarkLabel | null,
    beside: (row.beside ?? undefined) as MarkLabel | undefined,
    topic: row.topic as Topic,
  };
}

export function findMarks(
  { db }: Transaction,
  caseId: string,
  ids: string[],
): Promise<Pick<Rows.Mark, 'id' | 'hypothesisId'>[]> {
  return db.mark.findMany({ where: { caseId, id: { in: ids } }, select: { id: true, hypothesisId: true } });
}

export function countMarksSince(
  { db }: Transaction,
  caseId: string,
  authorId: string,
  since: Date,
): Promise<number> {
  return db.mark.count({ where: { caseId, authorId, createdAt: { gte: since } } });
}
