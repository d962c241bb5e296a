import type { Transaction } from '@trails/database';
import { sourceCorrector } from '@trails/graph';
import { listEditsInForce } from './graph-edit.store';

/** Applies today's corrections of date, source and reliability, exactly as the graph does. */
export async function readCorrector(
  tx: Transaction,
  caseId: string,
): Promise<ReturnType<typeof sourceCorrector>> {
  return sourceCorrector((await listEditsInForce(tx, caseId)).flatMap(({ typed }) => typed ?? []));
}
