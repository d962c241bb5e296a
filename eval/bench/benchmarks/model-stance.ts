import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Contrary } from '@trails/contracts';
import type { Command } from 'commander';
import { mean } from 'simple-statistics';
import { z } from 'zod';
import { inTurn } from '../../in-turn';
import { JudgedWalks } from '../../models/judged-walks';
import { loadSample, type ModelOptions, withModelOptions } from '../../models/options';
import {
  hasBothSides,
  type Labels,
  showsRefutation,
  stanceFigures,
  type StanceOutcome,
} from '../../models/stance';
import { points, table } from '../../report/markdown';
import { IndexedCorpus } from '../../sets/indexed-corpus';
import { onlyHaystack } from '../../sets/question-set';

const claimSchema = z.object({
  _id: z.string(),
  metadata: z.object({
    stance: z.record(z.string(), z.enum(['supports', 'refutes'])),
    neutral: z.array(z.string()).default([]),
  }),
});

export function define(command: Command): void {
  withModelOptions(command)
    .description('Stance and contrary evidence, against the `metadata.stance` of each query.')
    .action(async (paths: string[], options: ModelOptions) => {
      const judged = await JudgedWalks.open(options);
      for (const path of paths) console.log(describe(path, await judgeSet(path, options, judged)));
    });
}

function readLabels(path: string): Map<string, Labels> {
  const lines = readFileSync(join(path, 'queries.jsonl'), 'utf8').trim().split('\n');
  const claims = lines.map((line) => claimSchema.parse(JSON.parse(line)));
  return new Map(
    claims.map(({ _id, metadata: { stance, neutral } }) => {
      const labels: Labels = new Map(Object.entries(stance));
      for (const id of neutral) labels.set(id, 'neutral');
      return [_id, labels];
    }),
  );
}

async function judgeSet(path: string, options: ModelOptions, judged: JudgedWalks): Promise<StanceOutcome[]> {
  const { records, questions } = onlyHaystack(await loadSample(path, options));
  const corpus = await IndexedCorpus.of(records);
  const labels = readLabels(path);
  const passageId = (fragmentId: string): string => corpus.passageIds([{ fragmentId }])[0];
  return inTurn(questions, async ({ id, text }) => {
    const walk = await judged.walk(corpus, text);
    const shown = walk.result().contrary.filter(({ against }) => against === null);
    return {
      labels: labels.get(id)!,
      stances: new Map(
        walk.manifest.judgements?.stances.map(([fragmentId, stance]) => [passageId(fragmentId), stance]),
      ),
      shown: new Map(shown.map(({ fragmentId, kind }) => [passageId(fragmentId), kind])),
    };
  });
}

function describe(path: string, outcomes: StanceOutcome[]): string {
  const rows = (
    [
      ['supports', 'supports'],
      ['contradicts', 'refutes'],
    ] as const
  ).map(([stance, label]) => {
    const { precision, strictPrecision, recall } = stanceFigures(outcomes, stance, label);
    return [stance, ...[precision, strictPrecision, recall].map(points)];
  });
  const twoSided = outcomes.filter(hasBothSides);
  const share = (...kinds: Contrary['kind'][]): string =>
    points(twoSided.filter((each) => showsRefutation(each, kinds)).length / twoSided.length);
  return [
    table([`${path}, ${outcomes.length} claims`, 'Precision', 'Strict precision', 'Recall'], rows),
    `Passages shown as contrary, for each claim: ${mean(outcomes.map(({ shown }) => shown.size)).toFixed(1)}.`,
    twoSided.length > 0 &&
      `Of ${twoSided.length} claims with evidence on both sides, a refuting passage is shown as contradicting for ` +
        `${share('contradicts')}%, and as that or a possible conflict for ${share('contradicts', 'possible-conflict')}%.`,
    '\n',
  ]
    .filter(Boolean)
    .join('\n');
}
