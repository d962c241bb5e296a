import type { Answer } from '@trails/contracts';
import type { Terrain } from '../terrain/terrain';

type Side = 'supports' | 'contradicts';

/** Fixed-point. Two sides whose best passages weigh as nearly the same as this are in dispute. */
const EVEN_WITHIN = 600;

/** The fragments that a model put on one side of a statement, weightiest first. */
export function taking(terrain: Terrain, side: Side): number[] {
  const { stances, stanceWeights } = terrain.guidance;
  return [...stances.keys()]
    .filter((fragment) => stances.get(fragment) === side && terrain.allows(fragment))
    .sort((left, right) => stanceWeights.get(right)! - stanceWeights.get(left)!);
}

/** A side weighs as much as its best passage, so that reprints win nothing. */
export function verdictOf(terrain: Terrain): NonNullable<Answer['verdict']> {
  const [inFavour, against] = (['supports', 'contradicts'] as const).map((side) =>
    terrain.guidance.stanceWeights.get(taking(terrain, side)[0]),
  );
  if (inFavour === undefined) return against === undefined ? 'undecided' : 'refuted';
  if (against === undefined) return 'supported';
  if (Math.abs(inFavour - against) <= EVEN_WITHIN) return 'disputed';
  return inFavour > against ? 'supported' : 'refuted';
}
