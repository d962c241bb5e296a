import { type CaseGraph, rankByBm25 } from '@trails/graph';
import { K } from '../scoring/measures';
import { beamSearch } from './beam-search';
import { rankByCommandLine } from './command-line';
import type { Method, MethodSettings } from './method';
import { PageRank } from './page-rank';
import { walkMethod, walkVariants } from './walks';

/** `prepare` is called once for each graph, and returns what ranks its fragments. */
function graphMethod(label: string, prepare: (graph: CaseGraph) => (question: string) => number[]): Method {
  return {
    label,
    stochastic: false,
    rank(corpus, queries) {
      const rank = prepare(corpus.graph);
      return queries.map(({ text }) => [
        ...new Set(rank(text).map((fragment) => corpus.passageId(fragment))),
      ]);
    },
  };
}

export function allMethods({ trailsOffNoise }: MethodSettings): Record<string, Method> {
  const walks = Object.entries(walkVariants(trailsOffNoise));
  return {
    ...Object.fromEntries(walks.map(([name, variant]) => [name, walkMethod(variant)])),
    beam: graphMethod('Beam search', (graph) => (question) => beamSearch(graph, question)),
    pagerank: graphMethod('PageRank', (graph) => {
      const pageRank = new PageRank(graph);
      return (question) => pageRank.rank(question);
    }),
    bm25: {
      label: 'BM25',
      stochastic: false,
      rank: (corpus, queries) =>
        queries.map(({ text }) => corpus.passageIds(rankByBm25(corpus.graph, text, 10 * K), K)),
    },
    cli: {
      label: 'trails search',
      stochastic: true,
      rank: ({ records }, queries, seed) => rankByCommandLine(records, queries, seed),
    },
  };
}
