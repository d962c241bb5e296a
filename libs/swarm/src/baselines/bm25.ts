import { MAX_WEIGHT, ONE, WEIGHT_BITS, type CaseGraph } from '@trails/graph';
import type { RunResult } from '@trails/contracts';
import type { Admission } from '../terrain/admission';

/** Plain keyword search. Unlike a run, it reads every posting of every word, and follows no link. */
export function rankByBm25(
  graph: CaseGraph,
  question: string,
  limit: number,
  admits: Admission = () => true,
): RunResult['ranking'] {
  const scores = new Map<number, number>();
  const { starts, cells } = graph.terms.byKey;
  for (const cue of graph.cues(question)) {
    const probe = cue.kind === 'term' ? graph.probe(cue) : undefined;
    if (!probe) continue;
    const rarity = graph.terms.rarity(probe.key);
    for (const cell of cells.subarray(starts[probe.key], starts[probe.key + 1])) {
      const fragment = cell >> WEIGHT_BITS;
      scores.set(fragment, (scores.get(fragment) ?? 0) + rarity * (cell & MAX_WEIGHT));
    }
  }
  return [...scores]
    .filter(([fragment]) => admits(fragment))
    .sort((left, right) => right[1] - left[1] || left[0] - right[0])
    .slice(0, limit)
    .map(([fragment, score]) => ({
      fragmentId: graph.fragments.id(fragment),
      score: score / (ONE * MAX_WEIGHT),
    }));
}
