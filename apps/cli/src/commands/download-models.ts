import type { Command } from 'commander';
import { installModels } from '../models/open-scorer';
import { Progress } from '../output/progress';

export function define(command: Command): void {
  command
    .argument(
      '[folder]',
      'where to put them; copy it to a machine with no internet, as its TRAILS_MODELS_DIR',
    )
    .action(async (folder?: string) => console.log(await installModels(new Progress(), folder, true)));
}
