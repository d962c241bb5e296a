import type { Transaction } from '@trails/database';
import { findCurrentIds, type Moves } from '../documents';

async function insertReadings({ db }: Transaction, caseId: string, fragmentIds: string[]): Promise<void> {
  // Every run adds its visits, and Prisma would spell out each row.
  await db.$executeRaw`
    INSERT INTO readings (case_id, fragment_id) SELECT ${caseId}::uuid, unnest(${fragmentIds}::text[])
    ON CONFLICT DO NOTHING`;
}

export async function listReadIds({ db }: Transaction, caseId: string): Promise<string[]> {
  return (await db.reading.findMany({ where: { caseId }, select: { fragmentId: true } })).map(
    ({ fragmentId }) => fragmentId,
  );
}

/** Ids that name no fragment of the case are dropped. */
export async function recordReadings(tx: Transaction, caseId: string, fragmentIds: string[]): Promise<void> {
  tx.requireLock(caseId);
  await insertReadings(tx, caseId, [...(await findCurrentIds(tx, caseId, fragmentIds)).values()]);
}

/** Text that has been read stays so under its new id. */
export async function moveReadings(tx: Transaction, { caseId, fromIds, toIds }: Moves): Promise<void> {
  const rows = await tx.db.reading.findMany({ where: { caseId, fragmentId: { in: fromIds } } });
  const read = new Set(rows.map(({ fragmentId }) => fragmentId));
  await insertReadings(
    tx,
    caseId,
    toIds.filter((_, at) => read.has(fromIds[at])),
  );
}
