import type { Transaction } from '@trails/database';

export async function spentThisMonth({ db, workspaceId }: Transaction): Promise<number> {
  const now = new Date();
  const createdAt = { gte: new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth())) };
  const { _sum } = await db.modelCharge.aggregate({ where: { workspaceId, createdAt }, _sum: { usd: true } });
  return _sum.usd?.toNumber() ?? 0;
}

/** Over every attempt at the work, so it counts what a killed worker spent too. */
export async function spentOn({ db, workspaceId }: Transaction, subjectId: string): Promise<number> {
  const { _sum } = await db.modelCharge.aggregate({ where: { workspaceId, subjectId }, _sum: { usd: true } });
  return _sum.usd?.toNumber() ?? 0;
}

type ChargeKey = { subjectId: string; callKey: string };

/** False where that call has been made for that work already. */
export async function insertCharge(
  { db }: Transaction,
  data: ChargeKey & { model: string; usd: number },
): Promise<boolean> {
  return (await db.modelCharge.createMany({ data, skipDuplicates: true })).count > 0;
}

export async function settleCharge(
  { db, workspaceId }: Transaction,
  key: ChargeKey,
  usd: number | 'unbilled',
): Promise<void> {
  const where = { workspaceId, ...key };
  await (usd === 'unbilled'
    ? db.modelCharge.deleteMany({ where })
    : db.modelCharge.updateMany({ where, data: { usd } }));
}

/** The key of a call starts with the key of what it judged, and so is a hash of the text. */
export async function forgetCallKeys(
  { db, workspaceId }: Transaction,
  judgementKeys: string[],
): Promise<void> {
  await db.$executeRaw`
    UPDATE model_charges SET call_key = NULL
    WHERE workspace_id = ${workspaceId}::uuid AND split_part(call_key, '/', 1) IN (SELECT unnest(${judgementKeys}::text[]))`;
}
