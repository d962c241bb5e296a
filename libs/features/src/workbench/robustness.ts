import { type Corridor, type Robustness, ROBUSTNESS_SEEDS } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import type { Manifest } from '@trails/swarm';
import type { Work } from '../off-loop';
import { walking } from './walking';

interface Found {
  score: number;
  ids: Set<string>;
}

function* corridorsOf(graph: CaseGraph, manifest: Manifest): Work<Found[]> {
  const corridors = (yield* walking(graph, manifest)).corridors();
  return corridors.map(({ score, steps }) => ({
    score,
    ids: new Set(steps.map(({ fragmentId }) => fragmentId)),
  }));
}

/** A better corridor about something else says nothing of whether this finding survives. */
function mostAlike(found: Found[], ids: string[]): Robustness['steps'][0]['without'] {
  const alike = found.map(({ score, ids: theirs }) => ({
    score,
    kept: ids.filter((id) => theirs.has(id)).length,
  }));
  return (
    alike
      .filter(({ kept }) => kept > 0)
      .sort((left, right) => right.kept - left.kept)
      .at(0) ?? null
  );
}

/** Varies one thing at a time in a run's own manifest: the seed, or one suppressed step. */
export function* testRobustness(graph: CaseGraph, manifest: Manifest, corridor: Corridor): Work<Robustness> {
  const ids = corridor.steps.map(({ fragmentId }) => fragmentId);
  const isSame = (other?: Found): boolean =>
    other?.ids.size === ids.length && ids.every((id) => other.ids.has(id));
  const reseeded: Found[][] = [];
  for (let seed = 1; seed <= ROBUSTNESS_SEEDS; seed++) {
    reseeded.push(yield* corridorsOf(graph, { ...manifest, seed: `${manifest.seed}/${seed}` }));
  }
  const steps: Robustness['steps'] = [];
  for (const fragmentId of ids) {
    const isStart = manifest.start === fragmentId;
    const suppressed = [...manifest.suppressed, fragmentId].sort();
    steps.push({
      fragmentId,
      isStart,
      recurrences: reseeded.filter((found) => found.some((other) => other.ids.has(fragmentId))).length,
      without: isStart ? null : mostAlike(yield* corridorsOf(graph, { ...manifest, suppressed }), ids),
    });
  }
  return {
    seeds: ROBUSTNESS_SEEDS,
    recurrences: reseeded.filter((found) => found.some(isSame)).length,
    wins: reseeded.filter((found) => isSame(found.at(0))).length,
    steps,
  };
}
