import { type Baseline, COMPARED_RANKS, type RunResult, stepIds } from '@trails/contracts';
import { type CaseGraph, rankByBm25 } from '@trails/graph';
import { admissionFor, type Manifest, withOneAgent, withoutTrails } from '@trails/swarm';
import type { Work } from '../off-loop';
import { walking } from './walking';

type Finding = Pick<Baseline, 'ranking' | 'corridor'>;

function* walk(graph: CaseGraph, manifest: Manifest): Work<Finding> {
  const walked = yield* walking(graph, manifest);
  return { ranking: walked.ranking(COMPARED_RANKS), corridor: walked.corridors().at(0) ?? null };
}

/** Each keeps the run's graph, scope and suppressed fragments. The walks keep all else in its manifest too. */
export function* runBaselines(
  graph: CaseGraph,
  manifest: Manifest,
  run: RunResult,
  rank: number,
): Work<Baseline[]> {
  const ranked = run.ranking.slice(0, COMPARED_RANKS).map(({ fragmentId }) => fragmentId);
  const steps = stepIds(run.corridors.at(rank - 1));
  const compare = (method: Baseline['method'], { ranking, corridor }: Finding): Baseline => {
    const theirs = new Set(ranking.map(({ fragmentId }) => fragmentId));
    const onCorridor = new Set(stepIds(corridor ?? undefined));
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
    compare('trails-off', yield* walk(graph, withoutTrails(manifest))),
    compare('single-agent', yield* walk(graph, withOneAgent(manifest))),
    compare('bm25', { ranking: keywordRanking, corridor: null }),
  ];
}

export function fragmentsNamedBy(baselines: Baseline[]): string[] {
  return baselines.flatMap(({ ranking, corridor, missedSteps }) => [
    ...[...ranking, ...(corridor?.steps ?? [])].map(({ fragmentId }) => fragmentId),
    ...missedSteps,
  ]);
}
