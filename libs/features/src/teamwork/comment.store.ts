import type { CommentQuery } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { found, uuidCursor } from '../core';
import type { Moves } from '../documents';
import { type Erasure, redactQuotations } from '../redaction';

export async function insertComment({ db }: Transaction, data: Prisma.CommentCreateInput): Promise<string> {
  return (await db.comment.create({ data })).id;
}

export async function getComment({ db }: Transaction, caseId: string, id: string): Promise<Rows.Comment> {
  return found(await db.comment.findFirst({ where: { caseId, id } }), 'comment');
}

export function pageOfComments(
  { db }: Transaction,
  caseId: string,
  query: CommentQuery,
): Promise<Rows.Comment[]> {
  const { fragmentId, runId, corridor } = query;
  return db.comment.findMany({
    where: { caseId, fragmentId, runId, corridor, id: { lt: uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  });
}

export async function countCommentsByFragment(
  { db }: Transaction,
  caseId: string,
): Promise<Record<string, number>> {
  const groups = await db.comment.groupBy({
    by: ['fragmentId'],
    where: { caseId, fragmentId: { not: null } },
    _count: true,
  });
  return Object.fromEntries(groups.map(({ fragmentId, _count }) => [String(fragmentId), _count]));
}

export async function deleteComment({ db }: Transaction, id: string): Promise<void> {
  await db.comment.delete({ where: { id } });
}

export async function eraseComments({ db }: Transaction, erasure: Erasure): Promise<void> {
  for (const { id, restsOn, text } of await db.comment.findMany({ where: { caseId: erasure.caseId } })) {
    const kept = restsOn.some((each) => erasure.touches(each)) ? '[erased]' : redactQuotations(text, erasure);
    if (kept !== text) await db.comment.updateMany({ where: { id }, data: { text: kept } });
  }
}

export async function moveComments({ db }: Transaction, { caseId, fromIds, toIds }: Moves): Promise<void> {
  await db.$executeRaw`
    UPDATE comments SET fragment_id = to_id FROM unnest(${fromIds}::text[], ${toIds}::text[]) AS move (from_id, to_id)
    WHERE case_id = ${caseId}::uuid AND fragment_id = from_id`;
}
