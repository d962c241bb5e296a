import { Database } from '@trails/database';
import { AuditLog, AuditModule } from '@trails/features/audit';
import { listWorkspaceIds } from '@trails/features/directory';
import { SigningKeys, SigningModule } from '@trails/features/signing';
import type { Command } from 'commander';
import { DATA_DIRECTORY_OPTION } from '../serve/data-directory-option';
import { withInstallation, withServices } from '../serve/installation';

export function define(command: Command): void {
  command.addOption(DATA_DIRECTORY_OPTION).action((options: { dataDir?: string }) =>
    withInstallation(options, (installation) =>
      withServices(installation, [AuditModule, SigningModule], async (services) => {
        const key = await services.get(SigningKeys).rotate();
        for (const id of await services.get(Database).outside(listWorkspaceIds)) {
          await services
            .get(AuditLog)
            .recordIn(id, { action: 'key.rotated', actorId: null, subjectId: key.id });
        }
        console.log(`The server now signs with the public key ${key.publicKey}`);
        console.error('Take a new backup. Machines that have a copy of the key file need the new one.');
      }),
    ),
  );
}
