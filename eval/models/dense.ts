import { rankByBm25 } from '@trails/graph';
import type { LocalModels } from '@trails/models';
import { openCache, openLocalModels } from '../../apps/cli/src/models/open-scorer';
import { Progress } from '../../apps/cli/src/output/progress';
import type { Method } from '../methods/method';
import { K } from '../scoring/measures';
import type { IndexedCorpus } from '../sets/indexed-corpus';

/** The depth of each list, and the constant of reciprocal rank fusion (Cormack, Clarke and Büttcher 2009). */
const FUSED_DEPTH = 100;
const FUSION_CONSTANT = 60;

let opened: Promise<LocalModels> | undefined;

async function nearest(corpus: IndexedCorpus, text: string, limit: number): Promise<string[]> {
  const progress = new Progress();
  const models = await (opened ??= openLocalModels(openCache(), progress));
  const index = await models.index(corpus.graph, (done, total) => progress.update('Embedding', done, total));
  const [asked] = await models.embed([{ text, documentIds: [] }]);
  return [
    ...new Set(
      index.nearestAmong(index.vectors.keys(), asked, limit).map((fragment) => corpus.passageId(fragment)),
    ),
  ];
}

export function fuse(rankings: string[][]): string[] {
  const scores = new Map<string, number>();
  for (const ranking of rankings) {
    ranking.forEach((id, at) => scores.set(id, (scores.get(id) ?? 0) + 1 / (FUSION_CONSTANT + at + 1)));
  }
  return [...scores].sort(([, left], [, right]) => right - left).map(([id]) => id);
}

export async function inTurn<Item, Value>(
  items: Item[],
  work: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (const item of items) values.push(await work(item));
  return values;
}

/** Exact search with the on-device tier's own embeddings. */
export function denseMethod(isRun: boolean): Method {
  const rank: Method['rank'] = (corpus, queries) => inTurn(queries, ({ text }) => nearest(corpus, text, K));
  return { label: 'Dense', stochastic: false, rank: isRun ? rank : undefined };
}

export const fusionMethod: Method = {
  label: 'BM25 + dense',
  stochastic: false,
  rank: (corpus, queries) =>
    inTurn(queries, async ({ text }) => {
      const byWords = corpus.passageIds(rankByBm25(corpus.graph, text, FUSED_DEPTH));
      return fuse([await nearest(corpus, text, FUSED_DEPTH), byWords]).slice(0, K);
    }),
};
