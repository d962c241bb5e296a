import { randomBytes } from 'node:crypto';
import type { Transaction } from '@trails/database';

/** The secret behind a case's salted hashes, which no route returns. Empty while nothing has been contributed. */
export async function readSalt({ db }: Transaction, caseId: string): Promise<string> {
  return (await db.caseSalt.findUnique({ where: { caseId } }))?.salt ?? '';
}

/** As `readSalt`, for a contribution: the first one makes it. */
export async function ensureSalt(tx: Transaction, caseId: string): Promise<string> {
  tx.requireLock(caseId);
  const known = await readSalt(tx, caseId);
  return (
    known || (await tx.db.caseSalt.create({ data: { caseId, salt: randomBytes(16).toString('hex') } })).salt
  );
}
