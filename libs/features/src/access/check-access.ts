import type { CaseAccess, WorkspaceAccess } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { Refusal } from '../core';
import { readStanding } from '../directory';
import { judgeAccess } from './access-rules';

/** The rule that routes and socket events meet, for a job's commit. Null means allowed. */
export async function checkAccess(
  tx: Transaction,
  access: WorkspaceAccess | CaseAccess,
  { userId, caseId }: { userId: string; caseId?: string },
): Promise<Refusal | null> {
  return judgeAccess(access, await readStanding(tx, userId, caseId));
}
