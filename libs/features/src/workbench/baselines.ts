import { setImmediate } from 'node:timers/promises';
import { type Baseline, COMPARED_RANKS, type RunResult } from '@trails/contracts';
import { type CaseGraph, rankByBm25 } from '@trails/graph';
import { admissionFor, type Manifest, Walk, withOneAgent, withoutTrails } from '@trails/swarm';

type Finding = Pick<Baseline, 'ranking' | 'corridor'>;

async function walk(graph: CaseGraph, manifest: Manifest): Promise<Finding> {
  // Other requests get their turn between walks.
  await setImmediate();
  const { ranking, corridors } = new Walk(graph, manifest).finish().result();
  return { ranking: ranking.slice(0, COMPARED_RANKS), corridor: corridors.at(0) ?? null };
}

/** Each keeps the run's graph, scope and suppressed fragments. The walks keep all else in its manifest too. */
export async function runBaselines(
  graph: CaseGraph,
  manifest: Manifest,
  run: RunResult,
): Promise<Baseline[]> {
  const ranked = run.ranking.slice(0, COMPARED_RANKS).map(({ fragmentId }) => fragmentId);
  const steps = run.corridors.at(0)?.steps.map(({ fragmentId }) => fragmentId) ?? [];
  const compare = (method: Baseline['method'], { ranking, corridor }: Finding): Baseline => {
    const theirs = new Set(ranking.map(({ fragmentId }) => fragmentId));
    const onCorridor = new Set(corridor?.steps.map(({ fragmentId }) => fragmentId));
    return {
      method,
      ranking,
      corridor,
      sharedCount: ranked.filter((id) => theirs.has(id)).length,
      missedSteps: steps.filter((id) => !theirs.has(id) && !onCorridor.has(id)),
    };
  };
  const keywordRanking = rankByBm25(graph, manifest.question, COMPARED_RANKS, admissionFor(graph, manifest));
  return [
    compare('trails-off', await walk(graph, withoutTrails(manifest))),
    compare('single-agent', await walk(graph, withOneAgent(manifest))),
    compare('bm25', { ranking: keywordRanking, corridor: null }),
  ];
}

export function fragmentsNamedBy(baselines: Baseline[]): string[] {
  return baselines.flatMap(({ ranking, corridor, missedSteps }) => [
    ...[...ranking, ...(corridor?.steps ?? [])].map(({ fragmentId }) => fragmentId),
    ...missedSteps,
  ]);
}
