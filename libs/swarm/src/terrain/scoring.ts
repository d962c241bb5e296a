import { CONTRADICTS, MAX_WEIGHT, ONE, ratio, times, WEIGHT_BITS, type Edge } from '@trails/graph';
import { mix } from '../tick/lots';
import { passesThrough, type Chain } from './chain';
import type { Place, Terrain } from './terrain';

/** The one-step chains that a run can begin with. */
export function startChains(terrain: Terrain): Chain[] {
  return terrain.starts.map((place) => scoreStep(terrain, null, null, place));
}

/** Every chain that is one step longer. A chain never returns to a fragment that it holds. */
export function extensionsOf(terrain: Terrain, chain: Chain): Chain[] {
  if (chain.extensions) return chain.extensions;
  chain.extensions = [];
  if (chain.contrary || chain.length >= terrain.parameters.maxChainLength) return chain.extensions;
  for (const edge of terrain.edges(chain.place.fragment)) {
    if (!terrain.allows(edge.to) || passesThrough(chain, edge.to)) continue;
    chain.extensions.push(scoreStep(terrain, chain, edge, terrain.place(edge.to)));
  }
  return chain.extensions;
}

/**
 * A step is scored by what it adds to its chain, not by how well it matches alone: the fragment that
 * bridges two topics is by its nature a poor match for the question.
 */
function scoreStep(terrain: Terrain, previous: Chain | null, edge: Edge | null, place: Place): Chain {
  const { stepCost, stepCostGrowth, unreliability } = terrain.parameters;
  const coverage =
    previous && edge
      ? times(newCoverage(terrain, heldBy(terrain, previous), place), trust(terrain, edge))
      : place.relevance;
  const link = edge ? linkWorth(terrain, edge) : 0;
  const cost = previous ? 0 - stepCost - stepCostGrowth * (previous.length - 1) : 0;
  const reliability = times(times(coverage + link, terrain.reliability(place.fragment) - ONE), unreliability);
  const superseded = place.superseded ? 0 - terrain.parameters.superseded : 0;
  const commons =
    place.commons + (previous && edge ? terrain.guidance.linkBias(previous.place.fragment, edge) : 0);
  const model = previous ? times(place.model, terrain.parameters.modelStepShare) : place.model;
  return {
    previous,
    edge,
    place,
    length: (previous?.length ?? 0) + 1,
    score: (previous?.score ?? 0) + coverage + link + cost + reliability + superseded + commons + model,
    coverage,
    link,
    cost,
    reliability,
    superseded,
    commons,
    model,
    contrary: edge?.type === CONTRADICTS,
    key: mix(previous?.key ?? 0, place.fragment),
    held: null,
    extensions: null,
    framingRelevance: null,
  };
}

/** The worth of the cues that the place holds more strongly than any earlier step did. */
function newCoverage(terrain: Terrain, held: number[], { hits }: Place): number {
  let worth = 0;
  for (const hit of hits) {
    const cue = hit >> WEIGHT_BITS;
    worth += terrain.cueWorth[cue] * Math.max(0, (hit & MAX_WEIGHT) - held[cue]);
  }
  return worth >> WEIGHT_BITS;
}

/** What is found across a weak link may have nothing to do with the chain, so it counts for less. */
function trust({ parameters }: Terrain, edge: Edge): number {
  return Math.min(ONE, ratio(edge.strength, parameters.trustedStrength));
}

function linkWorth(terrain: Terrain, edge: Edge): number {
  const { linkWeight, askedLinkShare } = terrain.parameters;
  const worth = times(times(edge.strength, edge.strength), linkWeight);
  return terrain.asksFor(edge) ? times(worth, askedLinkShare) : worth;
}

/** For each cue, the strongest hold that any step of the chain has on it. */
export function heldBy(terrain: Terrain, chain: Chain): number[] {
  if (chain.held) return chain.held;
  const held = chain.previous ? heldBy(terrain, chain.previous).slice() : terrain.cueWorth.map(() => 0);
  for (const hit of chain.place.hits) {
    held[hit >> WEIGHT_BITS] = Math.max(held[hit >> WEIGHT_BITS], hit & MAX_WEIGHT);
  }
  return (chain.held = held);
}
