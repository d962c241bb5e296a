import type { Rows, Transaction } from '@trails/database';
import { createToken } from '../core';
import { daysFromNow } from './expiry';

export interface ResetLink {
  /** From the server's origin. After the `#`, the token reaches no log of a server or proxy. */
  path: string;
  expiresAt: Date;
}

/** Replaces any earlier link for the person. `issuerId` is null for the server's command line. */
export async function issueResetLink(
  { db }: Transaction,
  userId: string,
  issuerId: string | null,
): Promise<ResetLink> {
  const { token, tokenHash } = createToken();
  const fields = { tokenHash, issuerId, expiresAt: daysFromNow(1) };
  await db.passwordReset.upsert({ where: { userId }, create: { userId, ...fields }, update: fields });
  return { path: `/reset-password#${token}`, expiresAt: fields.expiresAt };
}

export function findResetLink({ db }: Transaction, tokenHash: string): Promise<Rows.PasswordReset | null> {
  return db.passwordReset.findFirst({ where: { tokenHash, expiresAt: { gt: new Date() } } });
}

export function listResetLinksBy({ db }: Transaction, issuerId: string): Promise<Rows.PasswordReset[]> {
  return db.passwordReset.findMany({ where: { issuerId } });
}

/** The person's link, or only the one with `tokenHash`. False where there was none. */
export async function deleteResetLink(
  { db }: Transaction,
  userId: string,
  tokenHash?: string,
): Promise<boolean> {
  return (await db.passwordReset.deleteMany({ where: { userId, tokenHash } })).count > 0;
}
