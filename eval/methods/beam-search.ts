import type { CaseGraph } from '@trails/graph';
import { compareChains, createManifest, Walk } from '@trails/swarm';
import { K } from '../scoring/measures';

/** The longest chain in the public sets has four passages. */
const DEPTH = 4;

/** The swarm's own scoring and ranking, with its moves spent level by level on the best chains. */
export function beamSearch(graph: CaseGraph, question: string): number[] {
  const manifest = createManifest(graph, { question, seed: 'unused' });
  const walk = new Walk(graph, manifest);
  const { scorer, walked } = walk.colony;
  const moves = manifest.ticks * manifest.parameters.agents;
  let options = scorer.starts;
  for (let level = 0; level < DEPTH; level++) {
    const beam = options
      .toSorted(compareChains)
      .slice(0, Math.floor((moves - walked.size) / (DEPTH - level)));
    for (const chain of beam) walked.set(chain, level + 1);
    options = beam.flatMap((chain) => scorer.extensionsOf(chain));
  }
  return walk
    .standing()
    .ranked.slice(0, K)
    .map(({ fragment }) => fragment);
}
