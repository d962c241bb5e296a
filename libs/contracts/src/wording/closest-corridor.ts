import type { Corridor } from '../engine';

export const stepIds = (corridor?: Corridor): string[] =>
  corridor?.steps.map(({ fragmentId }) => fragmentId) ?? [];

/**
 * What has become of a corridor in another walk: the best of those that keep the most of its steps, if any keeps one.
 * A better corridor about something else says nothing of whether this one survives.
 */
export function closestCorridor(
  original: Corridor,
  others: Corridor[],
): { corridor: Corridor; kept: number } | undefined {
  const ids = stepIds(original);
  return others
    .map((corridor) => ({ corridor, kept: stepIds(corridor).filter((id) => ids.includes(id)).length }))
    .filter(({ kept }) => kept > 0)
    .sort((left, right) => right.kept - left.kept)
    .at(0);
}
