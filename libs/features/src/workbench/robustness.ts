import {
  closestCorridor,
  type Corridor,
  type Robustness,
  ROBUSTNESS_SEEDS,
  stepIds,
} from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import type { Manifest } from '@trails/swarm';
import type { Work } from '../off-loop';
import { walking } from './walking';

function* corridorsOf(graph: CaseGraph, manifest: Manifest): Work<Corridor[]> {
  return (yield* walking(graph, manifest)).corridors();
}

/** Varies one thing at a time in a run's own manifest: the seed, or one suppressed step. */
export function* testRobustness(graph: CaseGraph, manifest: Manifest, corridor: Corridor): Work<Robustness> {
  const ids = stepIds(corridor);
  const isSame = (other?: Corridor): boolean =>
    other?.steps.length === ids.length && stepIds(other).every((id) => ids.includes(id));
  const reseeded: Corridor[][] = [];
  for (let seed = 1; seed <= ROBUSTNESS_SEEDS; seed++) {
    reseeded.push(yield* corridorsOf(graph, { ...manifest, seed: `${manifest.seed}/${seed}` }));
  }
  const steps: Robustness['steps'] = [];
  for (const fragmentId of ids) {
    const isStart = manifest.start === fragmentId;
    const suppressed = [...manifest.suppressed, fragmentId].sort();
    const closest = isStart
      ? undefined
      : closestCorridor(corridor, yield* corridorsOf(graph, { ...manifest, suppressed }));
    steps.push({
      fragmentId,
      isStart,
      recurrences: reseeded.filter((found) => found.some((other) => stepIds(other).includes(fragmentId)))
        .length,
      without: closest ? { score: closest.corridor.score, kept: closest.kept } : null,
    });
  }
  return {
    seeds: ROBUSTNESS_SEEDS,
    recurrences: reseeded.filter((found) => found.some(isSame)).length,
    wins: reseeded.filter((found) => isSame(found.at(0))).length,
    steps,
  };
}
