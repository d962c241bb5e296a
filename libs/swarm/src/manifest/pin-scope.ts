import type { Scope } from '@trails/contracts';
import { type CaseGraph, queryFault, TextSearch, withoutPause } from '@trails/graph';
import { type PinnedScope, RunRequestError, sourceKey } from './manifest';
import { packHits } from './packed-hits';

export function pinScope(graph: CaseGraph, { q, named = [], ...scope }: Scope): PinnedScope {
  const sources = scope.sources?.map((source) => sourceKey(graph.hash, source));
  return { ...scope, ...(sources && { sources }), ...(q && { hits: packHits(hitsOf(graph, q, named)) }) };
}

function hitsOf(graph: CaseGraph, q: string, named: string[][]): number[] {
  const fault = queryFault(q);
  if (fault) throw new RunRequestError(`The search cannot be read. ${fault.message}`);
  const hits = withoutPause(new TextSearch(q).run(graph, named));
  if (hits.length === 0) throw new RunRequestError('The search that limits this run finds nothing.');
  return hits;
}
