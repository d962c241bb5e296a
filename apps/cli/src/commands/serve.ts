import type { Command } from 'commander';
import { serve } from '../serve/serve';

export function define(command: Command): void {
  command
    .option('--host <address>', 'the address to listen on, instead of HOST')
    .option('--port <number>', 'the port to listen on, instead of PORT')
    .option('--data-dir <folder>', 'where to keep the data, instead of TRAILS_DATA_DIR')
    .action(({ host, port, dataDir }: Record<string, string | undefined>) =>
      serve({ host, port, dataDirectory: dataDir }),
    );
}
