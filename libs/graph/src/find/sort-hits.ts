import type { HitOrder } from '@trails/contracts';
import type { Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import { detailsOf } from './details';
import { sortedBy } from './fragment-sets';

const HAS_NO_ZONE = /T[\d:.]+$/;

/** By the moment, so that zones count; a time with no zone is taken as UTC. Undated hits come last either way. */
export function* sortHits(graph: CaseGraph, hits: number[], order: HitOrder): Steps<number[]> {
  if (order === 'relevance') return hits;
  const { numbers, values } = (yield* detailsOf(graph, new Int32Array(hits))).date;
  const moments = new Map<number, number>();
  for (const [at, hit] of hits.entries()) {
    if (at % 1024 === 0) yield;
    if (moments.has(numbers[hit])) continue;
    const date = values[numbers[hit]];
    const moment = new Date(HAS_NO_ZONE.test(date) ? `${date}Z` : date).getTime();
    moments.set(numbers[hit], Number.isNaN(moment) ? Infinity : order === 'oldest' ? moment : -moment);
  }
  const ranks = new Map(
    Array.from(Float64Array.from(moments.values()).sort(), (moment, rank) => [moment, rank]),
  );
  yield;
  return sortedBy(hits, graph.fragmentCount, (hit) => ranks.get(moments.get(numbers[hit])!)!);
}
