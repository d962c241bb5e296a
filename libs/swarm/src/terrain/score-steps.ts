import { halved, log2, NO_KEY, ONE, ratio, times, type Edge } from '@trails/graph';
import { Chain, passesThrough, stepScore } from './chain';
import type { Holds } from './question';
import { ownWorth, type Place, type Terrain } from './terrain';

/** How many words before and after the start of a name are its context. */
const LEAVING_WINDOW = { before: 4, after: 3 };
type Window = typeof LEAVING_WINDOW;
const ENTERING_WINDOW = { before: 8, after: 9 };
/** Keeps the sum of a fragment's shares within 32 bits, however many links it has. */
const SHARE_SHIFT = 18;
const MAX_LINKS = 1000;

/** Every chain that is one step longer. A chain never returns to a fragment that it holds. */
export function extensionsOf(terrain: Terrain, chain: Chain): Chain[] {
  if (chain.extensions) return chain.extensions;
  const extensions: Chain[] = [];
  if (!chain.contrary && chain.length < terrain.parameters.maxChainLength) {
    // A side track gets only its strongest derived links weighed. Stated ones always are.
    const { sideTrackPromise, sideTrackLinks } = terrain.parameters;
    const linksToWeigh = chain.promise < sideTrackPromise ? sideTrackLinks : MAX_LINKS;
    const holds = chain.holds(terrain.question);
    for (const edge of terrain.edges(chain.place.fragment)) {
      if (extensions.length >= linksToWeigh && edge.reason === undefined) continue;
      if (!terrain.allows(edge.to) || passesThrough(chain, edge.to)) continue;
      extensions.push(scoreStep(terrain, chain, holds, edge));
    }
    sharePromise(chain, extensions, terrain.parameters.rivalHalfLife);
    if (terrain.manifest.start !== null) for (const step of extensions) renewPromise(terrain, step);
  }
  return (chain.extensions = extensions);
}

/**
 * A step is scored by what it adds to its chain, not by how well it matches alone: the fragment that
 * bridges two topics is by its nature a poor match for the question.
 */
function scoreStep(terrain: Terrain, previous: Chain, holds: Holds, edge: Edge): Chain {
  const { parameters, question } = terrain;
  const place = terrain.place(edge.to);
  const step = new Chain(previous, edge, place);

  // What is found across a weak link may have nothing to do with the chain, so it counts for less.
  const trust = Math.min(ONE, ratio(edge.strength, parameters.trustedStrength));
  const found = question.newCoverage(place.hits, holds, parameters.deeperHoldShare);
  step.coverage = times(found + times(place.relevance, parameters.relevanceShare), trust);

  // Leaving by the name that led here only reaches what the previous step could.
  const repeatsCause = edge.key !== NO_KEY && edge.key === previous.edge?.key;
  const link = repeatsCause ? 0 : times(times(edge.strength, edge.strength), parameters.linkWeight);
  const isAsked = question.asksFor(edge);
  step.link = isAsked ? times(link, parameters.askedLinkShare) : link;
  step.context = isAsked || edge.fromToken === NO_KEY ? 0 : context(terrain, step, holds);

  step.anchor =
    !previous.previous && terrain.partners.get(previous.place) === place ? parameters.joinBonus : 0;

  step.cost = 0 - parameters.stepCost - parameters.stepCostGrowth * (previous.length - 1);
  step.commons = terrain.guidance.linkBias(previous.place.fragment, edge);
  step.model = times(place.model, parameters.modelStepShare);
  return step.total();
}

/** Rewards a link whose name stands beside a word of the question, in the fragment left or the one entered. */
function context({ question, parameters }: Terrain, { previous, edge, place }: Chain, holds: Holds): number {
  const { fromToken, toToken, strength } = edge!;
  const hintAt = ({ fragment, hits }: Place, token: number, window: Window, held: Holds): number =>
    question.hasHint(hits, held)
      ? question.bestHint(fragment, token - window.before, token + window.after, held)
      : 0;
  const leaving = times(
    hintAt(previous!.place, fromToken, LEAVING_WINDOW, question.noHolds),
    parameters.leavingContext,
  );
  const entering = times(hintAt(place, toToken, ENTERING_WINDOW, holds), parameters.enteringContext);
  return times(leaving + entering, strength);
}

/**
 * Divides a chain's promise among its next steps and stopping, which scores 0: a softmax, in the log
 * domain. A step with no good rival keeps nearly all of it. One of twenty alike, as at a hub, keeps little.
 */
function sharePromise(chain: Chain, steps: Chain[], halfLife: number): void {
  let best = 0;
  for (const step of steps) best = Math.max(best, stepScore(step));
  let shares = halved(best, halfLife) >> SHARE_SHIFT;
  for (const step of steps) shares += halved(best - stepScore(step), halfLife) >> SHARE_SHIFT;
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
