import type { INestApplicationContext } from '@nestjs/common';
import { Database } from '@trails/database';
import { AuditModule } from '@trails/features/audit/audit.module';
import { AuditService } from '@trails/features/audit/audit.service';
import { Ledger } from '@trails/features/ledger/ledger';
import { LedgerModule } from '@trails/features/ledger/ledger.module';
import { type Installation, withServices } from '../serve/installation';

/** Verifies every workspace's audit log and every case's ledger against the signing keys. */
export function findFaults(installation: Installation): Promise<string[]> {
  return withServices(installation, [AuditModule, LedgerModule], verify);
}

async function verify(services: INestApplicationContext): Promise<string[]> {
  const database = services.get(Database);
  const faults: string[] = [];
  for (const { id: workspaceId } of await database.global.workspace.findMany()) {
    const auditFault = await services.get(AuditService).findFault(workspaceId);
    if (auditFault) faults.push(`The audit log of workspace ${workspaceId}: ${auditFault}`);
    await database.inWorkspace(workspaceId, async (tenant) => {
      for (const { id } of await tenant.db.case.findMany({ where: { workspaceId }, select: { id: true } })) {
        if (!(await services.get(Ledger).read(tenant, id)))
          faults.push(`The ledger of case ${id} is broken.`);
      }
    });
  }
  return faults;
}
