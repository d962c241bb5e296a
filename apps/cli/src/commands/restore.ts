import type { Command } from 'commander';
import { openBackup } from '../backup/backup-folder';
import { findFaults } from '../backup/find-faults';
import { restoreBackup } from '../backup/restore-backup';
import { CliError } from '../cli-error';
import { DATA_DIRECTORY_OPTION } from '../serve/data-directory-option';
import { withInstallation } from '../serve/installation';

export function define(command: Command): void {
  command
    .argument('<folder>', 'a folder that `trails backup` wrote')
    .addOption(DATA_DIRECTORY_OPTION)
    .action(restore);
}

async function restore(folder: string, options: { dataDir?: string }): Promise<void> {
  // Checked first, so that a mistyped or damaged backup leaves no new data folder behind.
  const index = await openBackup(folder);
  await withInstallation({ ...options, create: true }, async (installation) => {
    await restoreBackup(installation, folder, index);
    console.error(`Restored the backup of ${index.createdAt}. Verifying...`);
    const faults = await findFaults(installation);
    if (faults.length > 0)
      throw new CliError(['The data is restored, but does not verify.', ...faults].join('\n  '));
    console.log('Restored. Every ledger and audit log verifies.');
  });
}
