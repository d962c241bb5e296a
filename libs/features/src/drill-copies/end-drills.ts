import type { Rows, Transaction } from '@trails/database';
import { changeMember, deleteCase } from '../directory';
import { listRunningDrills, updateDrill } from './drill.store';

/** Ends a drill: as passed where there is no failure. Its own row may have gone with a deleted case. */
export async function endDrill(
  tx: Transaction,
  { id, copyId, accountIds }: Rows.Drill,
  failure: string | null,
): Promise<void> {
  const status = failure === null ? 'passed' : 'failed';
  await updateDrill(tx, id, { status, failure });
  await deleteCase(tx, copyId);
  for (const userId of accountIds) await changeMember(tx, userId, { removedAt: new Date() });
}

export async function endRunningDrills(tx: Transaction, caseId: string, failure: string): Promise<void> {
  for (const drill of await listRunningDrills(tx, caseId)) await endDrill(tx, drill, failure);
}
