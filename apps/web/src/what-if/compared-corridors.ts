import { closestCorridor, type Corridor, offeredCorridors, type RunDetail, stepIds } from '@trails/contracts';

export interface Compared {
  /** Of the first run's corridor, from 1. */
  rank: number;
  before?: Corridor;
  after?: Corridor;
}

/**
 * The corridor that a comparison is about is the one that lost a step: the chosen one if it did, else the best that did.
 * The best is set against the other run's best, and a runner-up against what has become of it.
 */
export function comparedCorridors(left: RunDetail, right: RunDetail, chosenRank: number): Compared {
  const [corridors, others] = [offeredCorridors(left.result), offeredCorridors(right.result)];
  const suppressed = new Set(right.request.suppressed);
  const chosen = corridors.at(chosenRank - 1);
  const before =
    [chosen, ...corridors].find((each) => stepIds(each).some((id) => suppressed.has(id))) ?? chosen;
  if (!before || before === corridors[0]) return { rank: 1, before, after: others.at(0) };
  return { rank: corridors.indexOf(before) + 1, before, after: closestCorridor(before, others)?.corridor };
}
