import type { SqlTenant } from '@trails/database';
import { lockCase } from './case-feed';
import { Refusal } from './refusal';
import type { CaseScope } from './scope';

/**
 * Runs `make`, unless a request with the same `Idempotency-Key` has within a day, and returns the ids of
 * what was made. The key commits with the work, so a crash leaves both or neither.
 */
export async function makeOnce(
  tenant: SqlTenant,
  { caseId, userId, idempotency }: CaseScope,
  make: () => Promise<string[]>,
): Promise<string[]> {
  if (!idempotency) return make();
  const { keyHash, fingerprint } = idempotency;
  const [, , [earlier]] = await Promise.all([
    // A repeat that arrives early waits here for the first request's commit.
    lockCase(tenant, caseId),
    tenant.sql`DELETE FROM idempotency_keys WHERE case_id = ${caseId}::uuid AND created_at < now() - interval '1 day'`,
    tenant.sql<{ fingerprint: string; madeIds: string[] } | undefined>`
      SELECT fingerprint, made_ids AS "madeIds" FROM idempotency_keys
      WHERE case_id = ${caseId}::uuid AND user_id = ${userId}::uuid AND key_hash = ${keyHash}`,
  ]);
  if (earlier?.fingerprint === fingerprint) return earlier.madeIds;
  if (earlier) throw new Refusal(422, 'This Idempotency-Key has been used for a different request.');
  const madeIds = await make();
  await tenant.sql`
    INSERT INTO idempotency_keys (case_id, user_id, key_hash, fingerprint, made_ids)
    VALUES (${caseId}::uuid, ${userId}::uuid, ${keyHash}, ${fingerprint}, ${madeIds}::text[])`;
  return madeIds;
}
