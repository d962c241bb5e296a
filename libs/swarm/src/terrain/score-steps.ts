import { halved, log2, NO_KEY, ONE, positionOfName, ratio, times, type Edge } from '@trails/graph';
import { Chain, passesThrough, stepScore } from './chain';
import { ownWorth } from './place';
import type { Holds } from './question';
import type { Terrain } from './terrain';

/** How many words before and after the start of a name are its context. */
const LEAVING_WINDOW = { before: 4, after: 3 };
const ENTERING_WINDOW = { before: 8, after: 9 };
/** Keeps the sum of a fragment's shares within 32 bits, however many links it has. */
const SHARE_SHIFT = 18;

/** Every chain that is one step longer. A chain never returns to a fragment that it holds. */
export function extensionsOf(terrain: Terrain, chain: Chain): Chain[] {
  if (chain.extensions) return chain.extensions;
  const extensions: Chain[] = [];
  if (!chain.contrary && chain.length < terrain.parameters.maxChainLength) {
    for (const edge of terrain.edges(chain.place.fragment)) {
      if (!isWorthWeighing(terrain, chain, edge, extensions.length)) continue;
      if (!terrain.allows(edge.to) || passesThrough(chain, edge.to)) continue;
      const anchor = completesJoin(terrain, chain, edge) ? terrain.parameters.joinBonus : 0;
      extensions.push(scoreStep(terrain, chain, edge, anchor));
    }
    sharePromise(chain, extensions, terrain.parameters.rivalHalfLife);
    // The other half of a join is what its start was chosen for, so no rival takes from it.
    for (const step of extensions) if (step.anchor > 0) step.promise = chain.promise + step.reliability;
    if (terrain.manifest.start !== null) for (const step of extensions) renewPromise(terrain, step);
  }
  return (chain.extensions = extensions);
}

/** A stated link always is, and so are the strongest few. The rest are weighed only from a promising chain. */
function isWorthWeighing(terrain: Terrain, chain: Chain, edge: Edge, weighed: number): boolean {
  const { parameters } = terrain;
  if (completesJoin(terrain, chain, edge)) return true;
  if (edge.reason !== undefined || weighed < parameters.linksAlwaysWeighed) return true;
  return chain.promise >= parameters.mainTrackPromise;
}

function completesJoin({ partners }: Terrain, { previous, place }: Chain, edge: Edge): boolean {
  return !previous && partners.size > 0 && partners.get(place)?.fragment === edge.to;
}

/**
 * A step is scored by what it adds to its chain, not by how well it matches alone: the fragment that
 * bridges two topics is by its nature a poor match for the question.
 */
export function scoreStep(terrain: Terrain, previous: Chain, edge: Edge, anchor: number): Chain {
  const { parameters, question } = terrain;
  const holds = previous.holds(question);
  const place = terrain.place(edge.to);
  const step = new Chain(previous, edge, place);

  // What is found across a weak link may have nothing to do with the chain, so it counts for less.
  const trust = Math.min(ONE, ratio(edge.strength, parameters.trustedStrength));
  const found = question.newCoverage(place.hits, holds, parameters.deeperHoldShare);
  step.coverage = times(found + times(place.relevance, parameters.relevanceShare), trust);

  // Leaving by the name that led here only reaches what the previous step could.
  const repeatsCause = previous.edge !== null && haveOneCause(edge, previous.edge);
  const link = repeatsCause ? 0 : times(times(edge.strength, edge.strength), parameters.linkWeight);
  const isAsked = question.asksFor(edge);
  step.link = isAsked ? times(link, parameters.askedLinkShare) : link;
  step.context = isAsked || edge.fromToken === NO_KEY ? 0 : context(terrain, step, holds);
  step.anchor = anchor;
  // A picked start may lie far from the answer, so there a chain is not too long while it still finds new cues.
  const isOnItsWay = terrain.manifest.start !== null && question.newCoverage(place.hits, holds, 0) > 0;
  step.cost = 0 - parameters.stepCost - (isOnItsWay ? 0 : parameters.stepCostGrowth * (previous.length - 1));
  step.commons = terrain.guidance.linkBias(previous.place.fragment, edge);
  step.model = times(place.model, parameters.modelStepShare);
  return step.total();
}

/** Rewards a link whose name stands beside a word of the question, in the fragment left or the one entered. */
function context(
  { graph, question, parameters }: Terrain,
  { previous, edge, place }: Chain,
  holds: Holds,
): number {
  const { fromToken, key, strength } = edge!;
  const left = previous!.place;
  let worth = 0;
  if (question.hasHint(left.hits, question.noHolds)) {
    worth += times(
      question.bestHint(left.fragment, fromToken, LEAVING_WINDOW, question.noHolds),
      parameters.leavingContext,
    );
  }
  if (question.hasHint(place.hits, holds)) {
    const toToken = positionOfName(graph.names, key, place.fragment);
    worth += times(
      question.bestHint(place.fragment, toToken, ENTERING_WINDOW, holds),
      parameters.enteringContext,
    );
  }
  return times(worth, strength);
}

/**
 * Divides a chain's promise among its next steps and stopping, which scores 0: a softmax, in the log
 * domain. A step with no good rival keeps nearly all of it. One of twenty alike, as at a hub, keeps little.
 * Reliability is left out of the division, so that a doubtful step loses even where it has no rival.
 */
function sharePromise(chain: Chain, steps: Chain[], halfLife: number): void {
  const claimOf = (step: Chain): number => stepScore(step) - step.reliability;
  let best = 0;
  for (const step of steps) best = Math.max(best, claimOf(step));
  let shares = halved(best, halfLife) >> SHARE_SHIFT;
  for (const step of steps) shares += halved(best - claimOf(step), halfLife) >> SHARE_SHIFT;
  const doublings = log2(shares) - (30 - SHARE_SHIFT) * ONE;
  const lostToRivals = best + times(doublings, halfLife);
  for (const step of steps) step.promise = chain.promise + stepScore(step) - lostToRivals;
}

/**
 * From a picked start, the only way to a good match may lead over poor steps. So a chain that gets to one,
 * or to within a link of one, has its promise renewed.
 */
function renewPromise({ parameters, approaches }: Terrain, step: Chain): void {
  const worth = Math.max(ownWorth(step.place), approaches.get(step.place.fragment) ?? 0);
  step.promise = Math.max(step.promise, times(worth, parameters.renewedPromiseShare));
}

/** Names, terms and dates are numbered apart, so equal keys alone are a coincidence. */
function haveOneCause(one: Edge, other: Edge): boolean {
  if (one.key === NO_KEY || one.key !== other.key) return false;
  return one.type === other.type || (one.fromToken !== NO_KEY && other.fromToken !== NO_KEY);
}
