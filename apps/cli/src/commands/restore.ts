import type { Command } from 'commander';
import { openBackup } from '../backup/backup-folder';
import { findFaults } from '../backup/find-faults';
import { restoreBackup } from '../backup/restore-backup';
import { CliError } from '../cli-error';
import { DATA_DIRECTORY_OPTION } from '../serve/data-directory-option';
import { withInstallation, withServices } from '../serve/installation';

export function define(command: Command): void {
  command
    .argument('<folder>', 'a folder that `trails backup` wrote')
    .addOption(DATA_DIRECTORY_OPTION)
    .action((folder: string, options: { dataDir?: string }) =>
      withInstallation({ ...options, create: true }, async (installation) => {
        const index = await openBackup(folder);
        await restoreBackup(installation, folder, index);
        console.error(`Restored the backup of ${index.createdAt}. Verifying...`);
        const faults = await withServices(installation, findFaults);
        if (faults.length > 0)
          throw new CliError(['The data is restored, but does not verify.', ...faults].join('\n  '), 1);
        console.log('Restored. Every ledger and audit log verifies.');
      }),
    );
}
