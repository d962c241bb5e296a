import { resolve } from 'node:path';
import type { Command } from 'commander';
import { writeBackup } from '../backup/write-backup';
import { DATA_DIRECTORY_OPTION } from '../serve/data-directory-option';
import { withInstallation } from '../serve/installation';

export function define(command: Command): void {
  command
    .argument('<folder>', 'a new folder to write the backup to')
    .addOption(DATA_DIRECTORY_OPTION)
    .action((folder: string, options: { dataDir?: string }) =>
      withInstallation(options, async (installation) => {
        await writeBackup(installation, resolve(folder));
        console.log(`The database, files and signing keys are in ${folder}.`);
        console.error(
          "It is not encrypted, and holds every workspace's evidence. Guard it as you do the server.",
        );
      }),
    );
}
