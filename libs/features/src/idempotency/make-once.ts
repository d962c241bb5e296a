import type { Transaction } from '@trails/database';
import { type CaseScope, Refusal, type WorkspaceScope } from '../core';
import { awaitIdempotencyKey, findIdempotencyKey, insertIdempotencyKey } from './idempotency-key.store';

const KEY_REUSED = 'This Idempotency-Key has been used for a different request.';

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
  if (earlier) throw new Refusal(422, KEY_REUSED);
  const madeIds = await make();
  await insertIdempotencyKey(tx, { caseId, userId, keyHash, fingerprint, madeIds });
  return madeIds;
}

/** As `makeOnce`, where `make` makes a case and returns its id. The key is kept in that case. */
export async function makeCaseOnce(
  tx: Transaction,
  { userId, idempotency }: WorkspaceScope,
  make: () => Promise<string>,
): Promise<string> {
  if (!idempotency) return make();
  const earlier = (await awaitIdempotencyKey(tx, { userId, ...idempotency })).find(({ caseId, madeIds }) =>
    madeIds.includes(caseId),
  );
  if (earlier?.fingerprint === idempotency.fingerprint) return earlier.caseId;
  if (earlier) throw new Refusal(422, KEY_REUSED);
  const caseId = await make();
  await insertIdempotencyKey(tx, { caseId, userId, ...idempotency, madeIds: [caseId] });
  return caseId;
}
