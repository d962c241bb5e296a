import type { Corridor, CorridorStep } from '@trails/contracts';
import { ONE, times, WEIGHT_BITS } from '@trails/graph';
import { stepFactors } from '../record/playback';
import { compareChains, stepScore, stepsOf, type Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';

const MAX_CORRIDORS = 5;

/** The strongest chain, then the strongest that mostly run through other fragments. */
export function pickCorridors(terrain: Terrain, chains: Chain[]): Chain[] {
  const { corridorPromiseShare } = terrain.parameters;
  const merit = ({ score, promise }: Chain): number => score + times(promise - score, corridorPromiseShare);
  const candidates = chains
    .filter((chain) => !chain.contrary && endsOnSomething(terrain, chain))
    .sort((left, right) => merit(right) - merit(left) || compareChains(left, right));
  const picked: Chain[] = [];
  const shown = new Set<number>();
  for (const chain of candidates) {
    const fragments = stepsOf(chain).map(({ place }) => place.fragment);
    if (2 * fragments.filter((fragment) => shown.has(fragment)).length > fragments.length) continue;
    for (const fragment of fragments) shown.add(fragment);
    if (picked.push(chain) === MAX_CORRIDORS) break;
  }
  return picked;
}

/** Strong links alone can draw a chain on for ever. Past its first link it must end on what was asked for. */
function endsOnSomething(
  { question }: Terrain,
  { previous, place, context, commons, model }: Chain,
): boolean {
  if (!previous?.previous || context > 0 || commons > 0 || model > 0) return true;
  return question.newCoverage(place.hits, previous.holds(question), 0) > 0;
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
  const held = chain.holds(terrain.question);
  const covered = cues.reduce((sum, { weight }, cue) => sum + (held[cue] > 0 ? weight : 0), 0);
  return covered / (ONE + unmatchedTerms.length * (cues[0]?.weight ?? 0));
}

function describeStep(terrain: Terrain, step: Chain): CorridorStep {
  const { graph, manifest } = terrain;
  const { previous, edge, place } = step;
  const cues = place.hits.map((hit) => hit >> WEIGHT_BITS).sort((left, right) => left - right);
  const firstCovered = cues.filter((cue) => !previous || previous.holds(terrain.question)[cue] === 0);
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
