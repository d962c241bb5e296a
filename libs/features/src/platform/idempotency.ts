import type { Tenant } from '@trails/database';
import { lockCase } from './case-feed';
import { Refusal } from './refusal';
import type { CaseScope } from './scope';

const KEPT_MS = 24 * 3600 * 1000;

/**
 * Runs `make`, unless a request with the same `Idempotency-Key` already has, and returns the ids of
 * what was made. The key commits with the work, so a crash leaves both or neither.
 */
export async function makeOnce(
  tenant: Tenant,
  { caseId, userId, idempotency }: CaseScope,
  make: () => Promise<string[]>,
): Promise<string[]> {
  if (!idempotency) return make();
  const { keyHash, fingerprint } = idempotency;
  const keys = tenant.db.idempotencyKey;
  // A repeat that arrives early waits here for the first request's commit.
  await lockCase(tenant, caseId);
  await keys.deleteMany({ where: { caseId, createdAt: { lt: new Date(Date.now() - KEPT_MS) } } });
  const earlier = await keys.findFirst({ where: { caseId, userId, keyHash } });
  if (earlier?.fingerprint === fingerprint) return earlier.madeIds;
  if (earlier) throw new Refusal(422, 'This Idempotency-Key has been used for a different request.');
  const madeIds = await make();
  await keys.createMany({ data: { caseId, userId, keyHash, fingerprint, madeIds } });
  return madeIds;
}
