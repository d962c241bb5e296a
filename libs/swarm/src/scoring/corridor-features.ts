import { ONE } from '@trails/graph';
import { stepsOf, type Chain } from '../terrain/chain';
import type { Reading } from '../terrain/guidance';
import type { Terrain } from '../terrain/terrain';
import { flag } from './start-features';
import { describedRun } from './wording';

/** A chain that was walked, weighed as the whole of an answer. */
export interface Ending {
  terrain: Terrain;
  chain: Chain;
}

/** What is measured of a finished chain, beside its promise. */
export const CORRIDOR_FEATURES = {
  stepsLost: ({ chain }) => chain.promise - stepsOf(chain)[0].promise,
  secondStep: ({ chain }) => flag(chain.length > 1),
  furtherSteps: ({ chain }) => Math.max(0, chain.length - 2) * ONE,
  coveredNearby: ({ terrain, chain }) => terrain.question.worthOfMask(maskInContext(terrain, chain)),
  lastStep: ({ chain }) => (chain.previous ? chain.score : 0),
  startFit: ({ terrain, chain }) => (chain.previous ? describedRun(terrain, stepsOf(chain)[0].holds).fit : 0),
  modelRead: ({ terrain, chain }) => flag(readingAtEnd(terrain, chain) !== undefined),
  modelAnswer: ({ terrain, chain }) => readingAtEnd(terrain, chain)?.grade ?? 0,
  modelEnd: ({ terrain, chain }) => gradeAtEnd(terrain, chain),
  modelStance: ({ terrain: { guidance }, chain }) =>
    flag((guidance.stances.get(chain.place.fragment) ?? 'neutral') !== 'neutral'),
} satisfies Record<string, (ending: Ending) => number>;

export function readingAtEnd({ guidance }: Terrain, { place, previous }: Chain): Reading | undefined {
  return guidance.readingOf(place.fragment, previous?.place.fragment);
}

/** How well a model found that the last fragment answers what was still open. */
export function gradeAtEnd({ guidance }: Terrain, { place, previous }: Chain): number {
  return (
    (previous
      ? guidance.stepGrade(previous.place.fragment, place.fragment)
      : guidance.relevance.get(place.fragment)) ?? 0
  );
}

/** The keywords that the chain holds, or the text around its steps, or the heads of their documents. */
export function maskInContext(terrain: Terrain, chain: Chain): number {
  return stepsOf(chain).reduce(
    (mask, { place: { fragment } }) => mask | terrain.nearbyMask(fragment) | terrain.headMask(fragment),
    terrain.question.maskOf(chain.holds),
  );
}
