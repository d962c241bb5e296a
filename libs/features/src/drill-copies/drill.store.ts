import type { DrillStep, PageQuery } from '@trails/contracts';
import { Prisma, type Rows, type Transaction } from '@trails/database';
import { found, uuidCursor } from '../core';

/** Returns nothing while another drill is running in the workspace. */
export async function insertDrill(
  { db }: Transaction,
  data: Prisma.DrillCreateManyInput,
): Promise<Rows.Drill | undefined> {
  return (await db.drill.createManyAndReturn({ data, skipDuplicates: true })).at(0);
}

export async function getDrill({ db }: Transaction, caseId: string, id: string): Promise<Rows.Drill> {
  return found(await db.drill.findFirst({ where: { caseId, id } }), 'drill');
}

export function pageOfDrills({ db }: Transaction, caseId: string, query: PageQuery): Promise<Rows.Drill[]> {
  return db.drill.findMany({
    where: { caseId, id: { lt: uuidCursor(query) } },
    orderBy: { id: 'desc' },
    take: query.limit + 1,
  });
}

/** Of the workspace, or of one of its cases. */
export function listRunningDrills({ db }: Transaction, caseId?: string): Promise<Rows.Drill[]> {
  return db.drill.findMany({ where: { caseId, status: 'running' } });
}

export async function isDrillCopy({ db }: Transaction, caseId: string): Promise<boolean> {
  return (await db.drill.count({ where: { copyId: caseId } })) > 0;
}

/** Does nothing once the drill has ended. */
export async function updateDrill(
  { db }: Transaction,
  id: string,
  data: { steps?: DrillStep[]; status?: string; failure?: string | null },
): Promise<void> {
  await db.drill.updateMany({ where: { id, status: 'running' }, data });
}
