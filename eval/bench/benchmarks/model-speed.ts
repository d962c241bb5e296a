import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { median, quantile } from 'simple-statistics';
import { openScorer } from '../../../apps/cli/src/models/open-scorer';
import { wholeNumber } from '../../../apps/cli/src/options';
import { Progress } from '../../../apps/cli/src/output/progress';
import { replyOf } from '../../cases/evaluate-cases';
import { loadCaseAt } from '../../cases/labelled-case';
import { inTurn } from '../../in-turn';
import { table } from '../../report/markdown';

export function define(command: Command): void {
  command
    .description(
      'Times the first on-device answer on a case beside the first by keywords, and then later ones.',
    )
    .argument('<case...>', 'folders of labelled cases, each as FOLDER or FOLDER=EVIDENCE')
    .option('--sample <count>', 'how many questions to time', wholeNumber(2, 1000), 12)
    .action(async (paths: string[], { sample }: { sample: number }) => {
      const rows = await inTurn(paths, (path) => timeCase(path, sample));
      console.log(
        table(['Case', 'First by keywords, s', 'First on-device, s', 'Later, median s', 'Slowest s'], rows),
      );
    });
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return (performance.now() - startMs) / 1000;
}

/** A first answer includes reading the evidence and loading the models. No judgement is stored beforehand. */
async function timeCase(path: string, sample: number): Promise<string[]> {
  const cache = mkdtempSync(join(tmpdir(), 'trails-bench-'));
  try {
    const loading = loadCaseAt(path, 'test');
    const reading = await secondsOf(() => loading);
    const { name, graph, questions } = await loading;
    const asked = questions.filter((_, at) => at % Math.ceil(questions.length / sample) === 0);
    const byKeywords = await secondsOf(() => replyOf(graph, asked[0].text));
    const scorer = await openScorer('local', { cache }, new Progress());
    const [first, ...later] = await inTurn(asked, ({ text }) =>
      secondsOf(() => replyOf(graph, text, scorer)),
    );
    return [
      name,
      ...[reading + byKeywords, reading + first, median(later), quantile(later, 1)].map((each) =>
        each.toFixed(1),
      ),
    ];
  } finally {
    rmSync(cache, { recursive: true });
  }
}
