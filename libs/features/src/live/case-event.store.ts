import type { ActivityQuery, CaseEvent } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import { numberCursor } from '../core';

export function insertCaseEvent(
  { db }: Transaction,
  data: Omit<CaseEvent, 'createdAt'>,
): Promise<Rows.CaseEvent> {
  return db.caseEvent.create({ data });
}

/** Forward from `query.after`, or else newest first. */
export function pageOfCaseEvents(
  { db }: Transaction,
  caseId: string,
  query: ActivityQuery,
): Promise<Rows.CaseEvent[]> {
  const cursor = numberCursor(query);
  const isForward = query.after !== undefined;
  return db.caseEvent.findMany({
    where: { caseId, sequence: isForward ? { gt: cursor ?? query.after } : { lt: cursor } },
    orderBy: { sequence: isForward ? 'asc' : 'desc' },
    take: query.limit + 1,
  });
}

/** Who last did one of these things to the subject. */
export async function findLastActor(
  { db }: Transaction,
  caseId: string,
  subjectId: string,
  types: string[],
): Promise<string | undefined> {
  const where = { caseId, subjectId, type: { in: types } };
  return (await db.caseEvent.findFirst({ where, orderBy: { sequence: 'desc' } }))?.actorId ?? undefined;
}
