import type { Rows, Transaction } from '@trails/database';

export function countKeyIds({ db }: Transaction): Promise<number> {
  return db.signingKeyId.count();
}

/** False where another key is on record in that position. */
export async function registerKeyId({ db }: Transaction, key: Rows.SigningKeyId): Promise<boolean> {
  await db.signingKeyId.createMany({ data: key, skipDuplicates: true });
  return (await db.signingKeyId.count({ where: key })) > 0;
}
