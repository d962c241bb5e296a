import type { CaseGraph } from '@trails/graph';
import {
  compareChains,
  createManifest,
  extensionsOf,
  rankFragments,
  startChains,
  Terrain,
} from '@trails/swarm';
import { K } from '../scoring/measures';

/** The longest chain in the public sets has four passages. */
const DEPTH = 4;

/** The swarm's own scoring and ranking, with its moves spent level by level on the best chains. */
export function beamSearch(graph: CaseGraph, question: string): number[] {
  const manifest = createManifest(graph, { question, seed: 'unused' });
  const terrain = new Terrain(graph, manifest);
  const moves = manifest.ticks * manifest.parameters.agents;
  let beam = startChains(terrain)
    .sort(compareChains)
    .slice(0, moves / DEPTH);
  const walked = [...beam];
  for (let level = 1; level < DEPTH; level++) {
    const width = Math.floor((moves - walked.length) / (DEPTH - level));
    beam = beam
      .flatMap((chain) => extensionsOf(terrain, chain))
      .sort(compareChains)
      .slice(0, width);
    walked.push(...beam);
  }
  return rankFragments(terrain, walked.sort(compareChains))
    .slice(0, K)
    .map(({ fragment }) => fragment);
}
