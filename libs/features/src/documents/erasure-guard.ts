import type { Database, Transaction } from '@trails/database';
import { type CaseScope, Refusal } from '../core';
import { countErased } from './document.store';

/** Call before reading evidence whose words a change will store. The earliest call counts. */
export async function guarded<Scope extends CaseScope>(database: Database, scope: Scope): Promise<Scope> {
  const erasedCount =
    scope.erasedCount ??
    (await database.inWorkspace(scope.workspaceId, (tx) => countErased(tx, scope.caseId)));
  return { ...scope, erasedCount };
}

/** Call under the lock, or words that an erasure has just removed could be stored again. */
export async function requireNoErasureSince(
  tx: Transaction,
  { caseId, erasedCount }: CaseScope,
): Promise<void> {
  tx.requireLock(caseId);
  if (erasedCount !== undefined && (await countErased(tx, caseId)) !== erasedCount)
    throw new Refusal(409, 'Evidence was erased meanwhile. Look again, and repeat this if it still applies.');
}
