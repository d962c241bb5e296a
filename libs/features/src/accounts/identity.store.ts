import type { Rows, Transaction } from '@trails/database';

type IdentityKey = Pick<Rows.Identity, 'issuer' | 'subject'>;

export async function findIdentityOwner(
  { db }: Transaction,
  { issuer, subject }: IdentityKey,
): Promise<string | undefined> {
  return (await db.identity.findFirst({ where: { issuer, subject } }))?.userId;
}

export async function hasIdentity({ db }: Transaction, userId: string): Promise<boolean> {
  return (await db.identity.count({ where: { userId } })) > 0;
}

/** False where the identity is someone else's. */
export async function addIdentity(
  tx: Transaction,
  { issuer, subject }: IdentityKey,
  userId: string,
): Promise<boolean> {
  await tx.db.identity.createMany({ data: { issuer, subject, userId }, skipDuplicates: true });
  return (await findIdentityOwner(tx, { issuer, subject })) === userId;
}

export async function deleteIdentitiesOf({ db }: Transaction, userId: string): Promise<void> {
  await db.identity.deleteMany({ where: { userId } });
}
