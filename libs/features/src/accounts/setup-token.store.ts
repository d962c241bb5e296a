import type { Transaction } from '@trails/database';

export async function insertSetupToken({ db }: Transaction, tokenHash: string): Promise<void> {
  await db.setupToken.create({ data: { tokenHash } });
}

/** Ends every token if this is one of them. Of two who try at once, the second waits and fails. */
export async function spendSetupToken({ db }: Transaction, tokenHash: string): Promise<boolean> {
  await db.$executeRaw`LOCK TABLE setup_tokens IN EXCLUSIVE MODE`;
  if (!(await db.setupToken.findUnique({ where: { tokenHash } }))) return false;
  await db.setupToken.deleteMany();
  return true;
}
