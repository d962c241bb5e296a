import type { GraphEdit } from '@trails/contracts';
import type { Tenant } from '@trails/database';
import { sourceCorrector } from '@trails/graph';

/** The edits in force, as the analysts made them, oldest first. */
export async function editsInForce({ db }: Tenant, caseId: string): Promise<GraphEdit[]> {
  const rows = await db.graphEdit.findMany({
    where: { caseId, removedIn: null },
    select: { typed: true },
    orderBy: { addedIn: 'asc' },
  });
  return rows.map((row) => row.typed as GraphEdit);
}

/** Applies today's corrections of date, source and reliability, exactly as the graph does. */
export async function readCorrector(
  tenant: Tenant,
  caseId: string,
): Promise<ReturnType<typeof sourceCorrector>> {
  return sourceCorrector(await editsInForce(tenant, caseId));
}
