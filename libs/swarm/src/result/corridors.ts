import type { Corridor, CorridorStep } from '@trails/contracts';
import { ONE, times, WEIGHT_BITS } from '@trails/graph';
import { stepFactors } from '../record/playback';
import { compareChains, stepScore, stepsOf, type Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';

const MAX_CORRIDORS = 6;
const MIN_GAIN = 300;
const MIN_FIND = 500;
const STRONG_LINK = 7500;

/** A corridor's strength: its steps' scores, less part of what they lost to rival steps. */
export function strengthOf({ parameters }: Terrain, chain: Chain | null): number {
  return chain ? chain.score + times(chain.promise - chain.score, parameters.corridorRivalryShare) : 0;
}

/**
 * The strongest chain, then the strongest that mostly run through other fragments. A lone fragment is a
 * runner-up only when the chains run out, since the ranking shows it anyway; half of a join never is.
 */
export function pickCorridors(terrain: Terrain, chains: Chain[]): Chain[] {
  const strongestFirst = (left: Chain, right: Chain): number =>
    strengthOf(terrain, right) - strengthOf(terrain, left) || compareChains(left, right);
  const candidates = chains
    .filter(
      (chain) => !chain.contrary && endsOnSomething(terrain, chain) && !onlyNames(terrain, chain, chains),
    )
    .sort(strongestFirst);
  const best = candidates.find((chain) => !repeatsItself(terrain, chain));
  if (!best) return [];
  const picked = [best];
  const rest = candidates.filter((chain) => chain !== best);
  for (const chain of [
    ...rest.filter(({ length }) => length > 1),
    ...rest.filter(({ length, place }) => length === 1 && !terrain.partners.has(place)),
  ]) {
    if (picked.length < MAX_CORRIDORS && isDistinct(terrain, chain, picked)) picked.push(chain);
  }
  return picked.sort(strongestFirst);
}

/** Copies of one passage are one voice. They are slow to find, so the fragments themselves are compared first. */
function isDistinct(terrain: Terrain, chain: Chain, picked: Chain[]): boolean {
  // A picked start is in every chain, so it makes no two alike.
  const fragmentsOf = (each: Chain): number[] =>
    stepsOf(each)
      .slice(terrain.manifest.start === null ? 0 : 1)
      .map(({ place }) => place.fragment);
  const isMostlyNew = (identify: (fragment: number) => number): boolean => {
    const shown = new Set(picked.flatMap(fragmentsOf).map(identify));
    const own = fragmentsOf(chain).map(identify);
    return 2 * own.filter((each) => shown.has(each)).length < own.length;
  };
  return (
    isMostlyNew((fragment) => fragment) &&
    isMostlyNew((fragment) => terrain.graph.copies.originalOf(fragment)) &&
    !repeatsItself(terrain, chain)
  );
}

function repeatsItself({ graph }: Terrain, chain: Chain): boolean {
  return (
    new Set(stepsOf(chain).map(({ place }) => graph.copies.originalOf(place.fragment))).size < chain.length
  );
}

/** A staff record matches a person's name best, but answers nothing while another passage has the name and more. */
function onlyNames({ question, manifest }: Terrain, lone: Chain, chains: Chain[]): boolean {
  const { hits } = lone.place;
  if (
    lone.previous ||
    manifest.start !== null ||
    hits.length === 0 ||
    question.hasHint(hits, question.noHolds)
  )
    return false;
  return chains.some(
    (chain) =>
      !chain.previous &&
      question.hasHint(chain.place.hits, question.noHolds) &&
      question.newCoverage(hits, chain.holds(question), 0) === 0,
  );
}

/** Strong links alone can draw a chain on for ever. It must gain by its last step, and find something there. */
function endsOnSomething(terrain: Terrain, chain: Chain): boolean {
  const { question } = terrain;
  const { previous, edge, place, context, commons, model } = chain;
  if (!previous || chain.anchor > 0) return true;
  if (strengthOf(terrain, chain) - strengthOf(terrain, previous) < MIN_GAIN) return false;
  // A row may list many people, and has a strong link to the record of each.
  if (previous.length === 1 && edge!.strength >= STRONG_LINK && !terrain.isRow(previous.place)) return true;
  return (
    question.newCoverage(place.hits, previous.holds(question), 0) + context + commons + model >= MIN_FIND
  );
}

export function describeCorridor(terrain: Terrain, chain: Chain): Corridor {
  const steps = stepsOf(chain);
  const strengths = steps.map(({ edge }) => edge?.strength ?? Infinity);
  const weakest = Math.min(...strengths);
  return {
    score: strengthOf(terrain, chain) / ONE,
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
  const words = firstCovered.filter((cue) => manifest.cues[cue].kind === 'term');
  const score = strengthOf(terrain, step) - strengthOf(terrain, previous);
  return {
    fragmentId: graph.fragments.id(place.fragment),
    link: previous && edge && graph.describe(previous.place.fragment, edge),
    score: score / ONE,
    factors: { ...stepFactors(step), rivalry: (score - stepScore(step)) / ONE },
    terms: [...new Set(words.map((cue) => manifest.cues[cue].text))],
    stance: terrain.guidance.stances.get(place.fragment) ?? 'unjudged',
  };
}
