import { type Command, Option } from 'commander';
import type { Split } from '../sets/question-set';

export interface ModelOptions {
  split: Split;
  model: string;
}

export function withModelOptions(command: Command, defaultModel = 'local'): Command {
  return command
    .argument('<path...>', 'BEIR folders')
    .addOption(
      new Option('--split <name>', 'the questions to score').choices(['test', 'train']).default('test'),
    )
    .option('--model <name>', 'the scorer: keyword, local, or a model of LITELLM_BASE_URL', defaultModel);
}
