import type { Answer, Corridor, CorridorStep } from '@trails/contracts';
import { ONE } from '@trails/graph';
import { namedFactors, stepFactors } from '../record/playback';
import { DOUBLING } from '../scoring/odds';
import type { Scorer } from '../scoring/promise';
import { fragmentsOf, stepsOf, type Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';
import type { Weighed } from './weigh-chains';

export const MAX_CORRIDORS = 6;
/** A chain with a thousandth of the first one's odds is not worth reading. */
export const RUNNER_UP_GAP = 10 * DOUBLING;

/** The strongest chain, then the strongest that mostly run through other fragments. */
export function pickCorridors(terrain: Terrain, chains: Weighed[]): Weighed[] {
  const { copies } = terrain.graph;
  const picked: Weighed[] = [];
  const shown = new Set<number>();
  for (const weighed of chains) {
    if (picked.length === MAX_CORRIDORS || weighed.strength < picked[0]?.strength - RUNNER_UP_GAP) break;
    if (weighed.chain.contrary || isPadded(weighed.chain)) continue;
    // Copies of one passage are one voice. A picked start is in every chain, so it makes no two alike.
    const voices = fragmentsOf(weighed.chain).map((fragment) => copies.originalOf(fragment));
    const own = voices.slice(terrain.manifest.start === null ? 0 : 1);
    const isMostlyNew =
      picked.length === 0 || 2 * own.filter((voice) => shown.has(voice)).length < own.length;
    if (!isMostlyNew || new Set(voices).size < voices.length) continue;
    picked.push(weighed);
    for (const voice of own) shown.add(voice);
  }
  return picked;
}

/** Links alone can draw a chain on for ever. Its last step must add a keyword, or be likelier than stopping short of it. */
export function isPadded({ previous, place, score }: Chain): boolean {
  return (
    previous !== null && score <= 0 && !place.holds.some((hold, at) => hold > 0 && previous.holds[at] === 0)
  );
}

/** Only the corridor of an answered run is strong. It says nothing of truth. */
export function supportOf(rank: number, status: Answer['status']): Corridor['support'] {
  if (rank > 0 || status === 'not-found') return 'weak';
  return status === 'answered' ? 'strong' : 'moderate';
}

export function describeCorridor(scorer: Scorer, weighed: Weighed, support: Corridor['support']): Corridor {
  const chains = stepsOf(weighed.chain);
  const strengths = chains.map(({ edge }) => edge?.strength ?? Infinity);
  const steps = chains.map((step) => describeStep(scorer, step));
  // What the chain gained or lost as a whole is shown on its last step, so that the steps add up.
  const last = steps[steps.length - 1];
  const { corridor } = scorer.scales;
  Object.assign(
    last.factors,
    namedFactors({ names: corridor.names, parts: corridor.parts(weighed.features) }),
  );
  last.score = (weighed.strength - (weighed.chain.previous?.promise ?? 0)) / ONE;
  return {
    score: weighed.strength / ONE,
    support,
    steps,
    weakestStep: weakestStepOf(strengths),
  };
}

export function weakestStepOf(strengths: number[]): number | null {
  return strengths.length > 1 ? strengths.indexOf(Math.min(...strengths)) : null;
}

function describeStep(scorer: Scorer, step: Chain): CorridorStep {
  const { graph, question, guidance } = scorer.terrain;
  const { previous, edge, place } = step;
  const firstCovered = question.cues.filter((_, at) => place.holds[at] > 0 && !previous?.holds[at]);
  return {
    fragmentId: graph.fragments.id(place.fragment),
    link: previous && edge && graph.describe(previous.place.fragment, edge),
    score: (step.promise - (previous?.promise ?? 0)) / ONE,
    factors: stepFactors(scorer, step),
    terms: firstCovered.map(({ text }) => text),
    stance: guidance.stances.get(place.fragment) ?? 'unjudged',
  };
}
