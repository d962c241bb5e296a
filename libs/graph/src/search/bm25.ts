import type { RunResult } from '@trails/contracts';
import type { CaseGraph } from '../case-graph';
import type { Corpus } from '../corpus';
import { log2, ONE } from '../fixed-point';
import { HEADING, ZONES } from '../segment/segment';
import { columnsIn } from '../sparse-rows';
import { wordOf } from '../text/tokens';

const K1 = 1.2;
const B = 0.75;

/**
 * Textbook BM25, to compare runs with. It counts words afresh, because the graph's own postings favour
 * headings and add aliases. Unlike a run, it costs more as the case grows.
 */
export function rankByBm25(
  graph: CaseGraph,
  question: string,
  limit: number,
  admits: (fragment: number) => boolean = () => true,
): RunResult['ranking'] {
  const { corpus, fragmentCount } = graph;
  const averageLength = corpus.tokenCount / fragmentCount;
  const scores = new Map<number, number>();
  for (const cue of graph.cues(question)) {
    const term = cue.kind === 'term' ? graph.probe(cue)?.key : undefined;
    if (term === undefined) continue;
    const holders = columnsIn(graph.terms.holders(term))
      .map((fragment) => countIn(corpus, fragment, term))
      .filter(({ count }) => count > 0);
    const rarity = (log2(2 * fragmentCount + 2) - log2(2 * holders.length + 1)) / ONE;
    for (const { fragment, count, length } of holders) {
      const score = (rarity * count) / (count + K1 * (1 - B + (B * length) / averageLength));
      scores.set(fragment, (scores.get(fragment) ?? 0) + score);
    }
  }
  return [...scores]
    .filter(([fragment]) => admits(fragment))
    .sort((left, right) => right[1] - left[1] || left[0] - right[0])
    .slice(0, limit)
    .map(([fragment, score]) => ({ fragmentId: graph.fragments.id(fragment), score }));
}

interface Holder {
  fragment: number;
  count: number;
  length: number;
}

function countIn(corpus: Corpus, fragment: number, term: number): Holder {
  const { tokens, termOfWord } = corpus;
  const [start, end] = [corpus.zoneStart(fragment, HEADING), corpus.zoneStart(fragment, ZONES)];
  let count = 0;
  for (let at = start; at < end; at++) if (termOfWord[wordOf(tokens[at])] === term) count++;
  return { fragment, count, length: end - start };
}
