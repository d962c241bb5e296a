import type { Queries } from '@trails/database';
import { createToken } from '../platform/secret-token';
import { daysFromNow } from './expiry';

export interface ResetLink {
  /** From the server's origin. After the `#`, the token reaches no log of a server or proxy. */
  path: string;
  expiresAt: Date;
}

/** Replaces any earlier link for the person. `issuerId` is null for the server's command line. */
export async function issueResetLink(
  db: Queries,
  userId: string,
  issuerId: string | null,
): Promise<ResetLink> {
  const { token, tokenHash } = createToken();
  const fields = { tokenHash, issuerId, expiresAt: daysFromNow(1) };
  await db.passwordReset.upsert({ where: { userId }, create: { userId, ...fields }, update: fields });
  return { path: `/reset-password#${token}`, expiresAt: fields.expiresAt };
}
