import { Prisma, type Rows, type Transaction } from '@trails/database';

/** Drops the person's sessions that have expired. */
export async function insertSession({ db }: Transaction, data: Prisma.SessionCreateManyInput): Promise<void> {
  await db.session.deleteMany({ where: { userId: data.userId, expiresAt: { lt: new Date() } } });
  await db.session.createMany({ data });
}

export function findSession({ db }: Transaction, tokenHash: string): Promise<Rows.Session | null> {
  return db.session.findFirst({ where: { tokenHash, expiresAt: { gt: new Date() } } });
}

export async function deleteSession({ db }: Transaction, id: string): Promise<void> {
  await db.session.deleteMany({ where: { id } });
}

export async function deleteSessionsOf(
  { db }: Transaction,
  userId: string,
  exceptId?: string,
): Promise<void> {
  await db.session.deleteMany({ where: { userId, id: { not: exceptId } } });
}
