import { type Command, Option } from 'commander';
import { DATA_DIRECTORY_OPTION } from '../serve/data-directory-option';
import { serve, type ServeOptions } from '../serve/serve';

export function define(command: Command): void {
  command
    .addOption(
      new Option('--role <role>', 'which part to run').choices(['all', 'api', 'worker']).default('all'),
    )
    .option('--host <address>', 'the address to listen on, instead of HOST')
    .option('--port <number>', 'the port to listen on, instead of PORT')
    .addOption(DATA_DIRECTORY_OPTION)
    .action(({ dataDir, ...options }: ServeOptions & { dataDir?: string }) =>
      serve({ ...options, dataDirectory: dataDir }),
    );
}
