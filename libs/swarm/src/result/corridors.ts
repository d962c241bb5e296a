import type { Corridor, CorridorStep } from '@trails/contracts';
import { ONE, WEIGHT_BITS } from '@trails/graph';
import { stepFactors } from '../record/playback';
import { stepScore, stepsOf, type Chain } from '../terrain/chain';
import { heldBy } from '../terrain/scoring';
import type { Terrain } from '../terrain/terrain';

const MAX_CORRIDORS = 5;

/** The best chain, then the best that mostly run through other fragments. `chains` is best first. */
export function pickCorridors(chains: Chain[]): Chain[] {
  const picked: Chain[] = [];
  const shown = new Set<number>();
  for (const chain of chains) {
    if (chain.contrary) continue;
    const fragments = stepsOf(chain).map(({ place }) => place.fragment);
    if (2 * fragments.filter((fragment) => shown.has(fragment)).length > fragments.length) continue;
    for (const fragment of fragments) shown.add(fragment);
    if (picked.push(chain) === MAX_CORRIDORS) break;
  }
  return picked;
}

export function describeCorridor(terrain: Terrain, chain: Chain): Corridor {
  const steps = stepsOf(chain);
  const strengths = steps.map(({ edge }) => edge?.strength ?? Infinity);
  const weakest = Math.min(...strengths);
  return {
    score: chain.score / ONE,
    support: support(coveredShare(terrain, chain), weakest),
    steps: steps.map((step) => describeStep(terrain, step)),
    weakestStep: steps.length > 1 ? strengths.indexOf(weakest) : null,
  };
}

/** How much of the question the chain covers, and how weak its weakest link is. It says nothing of truth. */
function support(covered: number, weakestLink: number): Corridor['support'] {
  if (covered >= 0.75 && weakestLink >= 0.5 * ONE) return 'strong';
  return covered >= 0.5 && weakestLink >= 0.3 * ONE ? 'moderate' : 'weak';
}

/** Words that no fragment holds count against every chain, each as much as the rarest word that is held. */
function coveredShare(terrain: Terrain, chain: Chain): number {
  const { cues, unmatchedTerms } = terrain.manifest;
  const held = heldBy(terrain, chain);
  const covered = cues.reduce((sum, { weight }, cue) => sum + (held[cue] > 0 ? weight : 0), 0);
  return covered / (ONE + unmatchedTerms.length * (cues[0]?.weight ?? 0));
}

function describeStep(terrain: Terrain, step: Chain): CorridorStep {
  const { graph, manifest } = terrain;
  const { previous, edge, place } = step;
  const cues = place.hits.map((hit) => hit >> WEIGHT_BITS).sort((left, right) => left - right);
  const firstCovered = cues.filter((cue) => !previous || heldBy(terrain, previous)[cue] === 0);
  return {
    fragmentId: graph.fragments.id(place.fragment),
    link: previous && edge && graph.describe(previous.place.fragment, edge),
    score: stepScore(step) / ONE,
    factors: stepFactors(step),
    terms: firstCovered.flatMap((cue) =>
      manifest.cues[cue].kind === 'term' ? [manifest.cues[cue].text] : [],
    ),
    stance: terrain.guidance.stances.get(place.fragment)?.stance ?? 'unjudged',
  };
}
