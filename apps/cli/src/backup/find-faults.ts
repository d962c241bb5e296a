import type { INestApplicationContext } from '@nestjs/common';
import { Database } from '@trails/database';
import { AuditModule, AuditService } from '@trails/features/audit';
import { listCases, listWorkspaceIds } from '@trails/features/directory';
import { JobsModule } from '@trails/features/jobs';
import { Ledger, LedgerModule } from '@trails/features/ledger';
import { OffLoopModule } from '@trails/features/off-loop';
import { SigningModule } from '@trails/features/signing';
import { type Installation, withServices } from '../serve/installation';

/** Verifies every workspace's audit log and every case's ledger against the signing keys. */
export function findFaults(installation: Installation): Promise<string[]> {
  return withServices(
    installation,
    [AuditModule, JobsModule, LedgerModule, OffLoopModule, SigningModule],
    verify,
  );
}

async function verify(services: INestApplicationContext): Promise<string[]> {
  const database = services.get(Database);
  const faults: string[] = [];
  for (const workspaceId of await database.outside(listWorkspaceIds)) {
    const auditFault = await services.get(AuditService).findFault(workspaceId);
    if (auditFault) faults.push(`The audit log of workspace ${workspaceId}: ${auditFault}`);
    await database.inWorkspace(workspaceId, async (tx) => {
      for (const { id } of await listCases(tx)) {
        if (!(await services.get(Ledger).read(tx, id))) faults.push(`The ledger of case ${id} is broken.`);
      }
    });
  }
  return faults;
}
