import { emailSchema } from '@trails/contracts';
import { issueResetLink } from '@trails/features/accounts';
import { findUserByEmail } from '@trails/features/directory';
import type { Command } from 'commander';
import { listeningUrl } from '../../../api/src/http/listening-url';
import { CliError } from '../cli-error';
import { DATA_DIRECTORY_OPTION } from '../serve/data-directory-option';
import { withDatabase, withInstallation } from '../serve/installation';

export function define(command: Command): void {
  command
    .argument('<email>', "the account's e-mail address")
    .addOption(DATA_DIRECTORY_OPTION)
    .action(resetPassword);
}

async function resetPassword(address: string, options: { dataDir?: string }): Promise<void> {
  await withInstallation(options, async (installation) => {
    const { path } = await withDatabase(installation, (database) =>
      database.outside(async (tx) => {
        const user = await findUserByEmail(tx, emailSchema.safeParse(address).data ?? '');
        if (!user) throw new CliError(`No account has the address ${address}.`);
        return issueResetLink(tx, user.id, null);
      }),
    );
    const { PUBLIC_URL, HOST, PORT } = installation.settings;
    console.error(
      "This link sets a new password. It works once, within a day, at the server's usual address:",
    );
    console.log(`${PUBLIC_URL ?? listeningUrl(HOST, PORT)}${path}`);
  });
}
