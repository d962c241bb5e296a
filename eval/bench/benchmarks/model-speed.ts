import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FolderCache, InferencePool, LocalModels, LocalScorer, withJudgements } from '@trails/models';
import { createManifest, Walk } from '@trails/swarm';
import type { Command } from 'commander';
import { median, quantile } from 'simple-statistics';
import { installModels, openCache } from '../../../apps/cli/src/models/open-scorer';
import { Progress } from '../../../apps/cli/src/output/progress';
import { CATALOG, type Role } from '../../../libs/models/src/local/catalog';
import { Encoder } from '../../../libs/models/src/local/encoder/encoder';
import { readableOf } from '../../../libs/models/src/readable';
import { inTurn } from '../../models/dense';
import { times } from '../../random';
import { points, table } from '../../report/markdown';
import { IndexedCorpus } from '../../sets/indexed-corpus';
import { loadSet } from '../../sets/load-set';
import type { CorpusRecord } from '../../sets/question-set';

const QUESTIONS = 15;
/** Enough to reach every process. */
const WARMING_INPUTS = 16;
const ROUNDS = 5;
const FRAGMENTS_PER_ROUND = 32;

export function define(command: Command): void {
  command
    .description('Times new questions on an embedded corpus, and embedding beside the bare runtime.')
    .argument('<path...>', 'BEIR folders')
    .action(async (paths: string[]) => {
      const folder = await installModels(new Progress());
      const scratch = mkdtempSync(join(tmpdir(), 'trails-bench-'));
      const rows = await inTurn(paths, async (path) => {
        const { name, haystacks } = await loadSet(path, 'test');
        const [{ records, questions }] = haystacks;
        const asked = questions.slice(0, QUESTIONS).map(({ text }) => text);
        const cache = new FolderCache(scratch);
        return [
          name,
          ...(await timeQuestions(folder, cache, records, asked)),
          ...(await timeEmbedding(folder, cache, records)),
        ];
      }).finally(() => rmSync(scratch, { recursive: true }));
      console.log(
        table(['Set', 'Question, median s', 'Slowest s', 'Fragments/s, one core', '% of bare'], rows),
      );
    });
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return (performance.now() - startMs) / 1000;
}

/** Only the fragments' vectors come from the lasting cache. Loading the models is not counted. */
async function timeQuestions(
  folder: string,
  cache: FolderCache,
  records: CorpusRecord[],
  questions: string[],
): Promise<string[]> {
  const { graph } = await IndexedCorpus.of(records);
  const pool = new InferencePool(folder);
  await new LocalModels(pool, openCache()).index(graph);
  for (const role of Object.keys(CATALOG) as Role[])
    await pool.run(
      role,
      times(WARMING_INPUTS, () => ['Warm', 'up']),
    );
  const scorer = new LocalScorer(new LocalModels(pool, cache));
  const seconds = await inTurn(questions, (question) =>
    secondsOf(async () => {
      const { request, judgements } = await scorer.score(graph, { question, seed: '1' });
      return new Walk(graph, withJudgements(createManifest(graph, request), judgements)).finish().result();
    }),
  );
  pool.close();
  return [median(seconds), quantile(seconds, 1)].map((each) => each.toFixed(2));
}

/** The bare runtime gets ready tensors in this process. Ours tokenizes, crosses to a child and stores the vectors. */
async function timeEmbedding(folder: string, cache: FolderCache, records: CorpusRecord[]): Promise<string[]> {
  const encoder = await Encoder.load(join(folder, CATALOG.embed.name));
  const pool = new InferencePool(folder, 1);
  const [, ...rounds] = await inTurn(
    times(ROUNDS + 1, (round) => round * FRAGMENTS_PER_ROUND),
    async (start) => {
      const { graph } = await IndexedCorpus.of(records.slice(start, start + FRAGMENTS_PER_ROUND));
      const feeds = times(graph.fragmentCount, (fragment) =>
        encoder.feeds([readableOf(graph, fragment).text]),
      );
      const bare = await secondsOf(() => inTurn(feeds, (each) => encoder.session.run(each)));
      const ours = await secondsOf(() => new LocalModels(pool, cache).index(graph));
      return { rate: feeds.length / ours, share: bare / ours };
    },
  );
  pool.close();
  return [
    median(rounds.map(({ rate }) => rate)).toFixed(0),
    points(median(rounds.map(({ share }) => share))),
  ];
}
