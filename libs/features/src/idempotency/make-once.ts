import type { Transaction } from '@trails/database';
import { type CaseScope, Refusal } from '../core';
import { findIdempotencyKey, insertIdempotencyKey } from './idempotency-key.store';

/**
 * Runs `make`, unless a request with the same `Idempotency-Key` has within a day, and returns the ids of
 * what was made. The key commits with the work, so a crash leaves both or neither.
 */
export async function makeOnce(
  tx: Transaction,
  { caseId, userId, idempotency }: CaseScope,
  make: () => Promise<string[]>,
): Promise<string[]> {
  if (!idempotency) return make();
  const { keyHash, fingerprint } = idempotency;
  // A repeat that arrives early has waited at the lock for the first request's commit.
  tx.requireLock(caseId);
  const earlier = await findIdempotencyKey(tx, { caseId, userId, keyHash });
  if (earlier?.fingerprint === fingerprint) return earlier.madeIds;
  if (earlier) throw new Refusal(422, 'This Idempotency-Key has been used for a different request.');
  const madeIds = await make();
  await insertIdempotencyKey(tx, { caseId, userId, keyHash, fingerprint, madeIds });
  return madeIds;
}
