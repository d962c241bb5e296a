import type { Prisma, Rows, Tenant } from '@trails/database';

/** Ends a drill: as passed where there is no failure. Its own row may have gone with a deleted case. */
export async function endDrill(
  { db }: Tenant,
  { id, copyId, accountIds }: Rows.Drill,
  failure: string | null,
): Promise<void> {
  const status = failure === null ? 'passed' : 'failed';
  await db.drill.updateMany({ where: { id, status: 'running' }, data: { status, failure } });
  await db.case.deleteMany({ where: { id: copyId } });
  await db.membership.updateMany({
    where: { userId: { in: accountIds } },
    data: { removedAt: new Date() },
  });
}

export async function endRunningDrills(
  tenant: Tenant,
  where: Prisma.DrillWhereInput,
  failure: string,
): Promise<void> {
  const running = await tenant.db.drill.findMany({ where: { ...where, status: 'running' } });
  for (const drill of running) await endDrill(tenant, drill, failure);
}
