import type { Rows, Transaction } from '@trails/database';
import { EMPTY_CHAIN } from '@trails/ledger';

/** Each case's last sweep, by case id. */
export async function findSweeps({ db }: Transaction, caseIds: string[]): Promise<Map<string, Rows.Sweep>> {
  return new Map(
    (await db.sweep.findMany({ where: { caseId: { in: caseIds } } })).map((row) => [row.caseId, row]),
  );
}

export function findSweep({ db }: Transaction, caseId: string): Promise<Rows.Sweep | null> {
  return db.sweep.findUnique({ where: { caseId } });
}

/** A sweep that found the chain broken keeps the head that the last whole one saw. */
export async function saveSweep(
  { db }: Transaction,
  caseId: string,
  found: Partial<Rows.Sweep> & { durationMs: number },
): Promise<void> {
  const update = { ...found, sweptAt: new Date() };
  await db.sweep.upsert({
    where: { caseId },
    create: { caseId, ...EMPTY_CHAIN, rowCount: 0, ...update },
    update,
  });
}
