import { formatCost } from '@trails/contracts';
import { UnusableReply } from '@trails/models';
import type { Command } from 'commander';
import { openLlm } from '../../../apps/cli/src/models/open-scorer';
import { answerFrom, matchesAsSubstring } from '../../models/answer';
import { inTurn } from '../../in-turn';
import { JudgedWalks } from '../../models/judged-walks';
import { loadSample, type ModelOptions, withModelOptions } from '../../models/options';
import { points, span, table } from '../../report/markdown';
import { K } from '../../scoring/measures';
import { wilsonInterval } from '../../scoring/statistics';
import { IndexedCorpus } from '../../sets/indexed-corpus';
import { DataError, onlyHaystack } from '../../sets/question-set';

export function define(command: Command): void {
  withModelOptions(command, 'keyword')
    .description(
      "Has an LLM answer from the swarm's top 10, and scores its answers by substring match (SubEM).",
    )
    .requiredOption('--reader <name>', 'the model of LITELLM_BASE_URL that answers')
    .action(measure);
}

async function measure(paths: string[], options: ModelOptions & { reader: string }): Promise<void> {
  const judged = await JudgedWalks.open(options);
  const llm = await openLlm(options.reader, options);
  const rows = await inTurn(paths, async (path) => {
    const set = await loadSample(path, options);
    const { name } = set;
    const haystack = onlyHaystack(set);
    const corpus = await IndexedCorpus.of(haystack.records);
    const questions = haystack.questions.filter(({ answers }) => answers.length > 0);
    if (questions.length === 0) throw new DataError(`${name} lists no answers for this split.`);
    const verdicts = await inTurn(questions, async ({ text, answers }) => {
      const found = (await judged.walk(corpus, text))
        .ranking(K)
        .map(({ fragmentId }) => corpus.graph.indexOf(fragmentId));
      const passages = found
        .sort((left, right) => left - right)
        .map((each) => corpus.graph.fragment(each).text);
      // A reply that holds no answer is a wrong answer. Any other fault ends the measurement.
      const given = await answerFrom(llm, text, passages).catch((error: unknown) => {
        if (error instanceof UnusableReply) return '';
        throw error;
      });
      return matchesAsSubstring(given, answers);
    });
    const right = verdicts.filter(Boolean).length;
    return [
      name,
      String(verdicts.length),
      points(right / verdicts.length),
      span(wilsonInterval(right / verdicts.length, verdicts.length)),
    ];
  });
  console.log(table(['Set', 'Questions', 'SubEM', '95%'], rows));
  console.error(`The answers cost ${formatCost(llm.costOf(llm.spentUsd))}.`);
}
