import type { NewRelation, PageQuery } from '@trails/contracts';
import type { Rows, Transaction } from '@trails/database';
import type { DrawnRelation } from '@trails/graph';
import { type CaseScope, found, uuidCursor } from '../core';
import type { Moves } from '../documents';
import { type Erasure, redactQuotations } from '../redaction';

export function toDrawn({
  id,
  fromEntityId,
  toEntityId,
  label,
  fragmentId,
  day,
}: Rows.Relation): DrawnRelation {
  return {
    id,
    from: fromEntityId,
    to: toEntityId,
    label,
    fragmentId,
    date: day?.toISOString().slice(0, 10) ?? null,
  };
}

/** Drawing the same again changes nothing. */
export async function findOrInsertRelation(
  { db }: Transaction,
  { caseId, userId }: CaseScope,
  { from, to, label, fragmentId, date }: NewRelation,
): Promise<Rows.Relation> {
  const fields = {
    caseId,
    fromEntityId: from,
    toEntityId: to,
    label,
    fragmentId,
    day: date ? new Date(date) : null,
  };
  return (
    (await db.relation.findFirst({ where: fields })) ??
    db.relation.create({ data: { ...fields, authorId: userId } })
  );
}

export async function readRelations({ db }: Transaction, caseId: string): Promise<DrawnRelation[]> {
  return (await db.relation.findMany({ where: { caseId }, orderBy: { id: 'asc' } })).map(toDrawn);
}

export function countRelations({ db }: Transaction, caseId: string): Promise<number> {
  return db.relation.count({ where: { caseId } });
}

export function pageOfRelations(
  { db }: Transaction,
  caseId: string,
  query: PageQuery,
): Promise<Rows.Relation[]> {
  return db.relation.findMany({
    where: { caseId, id: { lt: uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  });
}

export async function deleteRelation({ db }: Transaction, caseId: string, id: string): Promise<void> {
  found(await db.relation.findFirst({ where: { caseId, id } }), 'relation');
  await db.relation.delete({ where: { id } });
}

export async function eraseRelations(tx: Transaction, erasure: Erasure): Promise<void> {
  for (const { id, label, fragmentId } of await readRelations(tx, erasure.caseId)) {
    const kept = redactQuotations(label, erasure);
    if (erasure.touches(fragmentId)) await tx.db.relation.delete({ where: { id } });
    else if (kept !== label) await tx.db.relation.updateMany({ where: { id }, data: { label: kept } });
  }
}

export async function moveRelations({ db }: Transaction, { caseId, fromIds, toIds }: Moves): Promise<void> {
  await db.$executeRaw`
    UPDATE relations SET fragment_id = to_id FROM unnest(${fromIds}::text[], ${toIds}::text[]) AS move (from_id, to_id)
    WHERE case_id = ${caseId}::uuid AND fragment_id = from_id`;
}
