import type { Rows, Transaction } from '@trails/database';

const KEPT_MS = 24 * 3600_000;

type Key = Pick<Rows.IdempotencyKey, 'caseId' | 'userId' | 'keyHash'>;

/** Forgets the case's keys that are over a day old. */
export async function findIdempotencyKey({ db }: Transaction, key: Key): Promise<Rows.IdempotencyKey | null> {
  await db.idempotencyKey.deleteMany({
    where: { caseId: key.caseId, createdAt: { lt: new Date(Date.now() - KEPT_MS) } },
  });
  return db.idempotencyKey.findFirst({ where: key });
}

export async function insertIdempotencyKey(
  { db }: Transaction,
  data: Key & { fingerprint: string; madeIds: string[] },
): Promise<void> {
  await db.idempotencyKey.createMany({ data });
}

/** Looks in all the workspace's cases, once any other request with this key has ended. */
export async function awaitIdempotencyKey(
  { db }: Transaction,
  { userId, keyHash }: Omit<Key, 'caseId'>,
): Promise<Rows.IdempotencyKey[]> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${userId + keyHash}, 0))`;
  return db.idempotencyKey.findMany({
    where: { userId, keyHash, createdAt: { gte: new Date(Date.now() - KEPT_MS) } },
  });
}
