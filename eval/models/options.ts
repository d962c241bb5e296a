import { type Command, Option } from 'commander';
import { dollars, wholeNumber } from '../../apps/cli/src/options';
import { loadSet } from '../sets/load-set';
import type { QuestionSet, Split } from '../sets/question-set';

export interface ModelOptions {
  split: Split;
  model: string;
  sample?: number;
  cap?: number;
}

export function withModelOptions(command: Command, defaultModel = 'local'): Command {
  return command
    .argument('<path...>', 'BEIR folders')
    .addOption(
      new Option('--split <name>', 'the questions to score').choices(['test', 'train']).default('test'),
    )
    .option('--model <name>', 'the scorer: keyword, local, or a model of LITELLM_BASE_URL', defaultModel)
    .option('--cap <dollars>', 'the most to spend on each model; by default 10', dollars)
    .option(
      '--sample <count>',
      'only this many questions of each set, evenly spaced',
      wholeNumber(1, 1_000_000),
    );
}

export async function loadSample(
  path: string,
  { split, sample = Infinity }: ModelOptions,
): Promise<QuestionSet> {
  const { name, haystacks } = await loadSet(path, split);
  const thinned = haystacks.map(({ records, questions }) => {
    const step = Math.max(1, questions.length / sample);
    const length = Math.min(sample, questions.length);
    return { records, questions: Array.from({ length }, (_, at) => questions[Math.floor(at * step)]) };
  });
  return { name, haystacks: thinned };
}
