import { compareText, linkId, ONE, ratio } from '@trails/graph';
import { stepsOf } from '../terrain/chain';
import type { Colony } from '../tick/colony';
import type { Ranked } from './ranking';
import type { Weighed } from './weigh-chains';

/** Something that a run found useful, and that it can hand on to the commons. */
export interface RunDeposit {
  target: 'fragment' | 'link';
  id: string;
  /** Fixed-point, from 1 up to `ONE` for the run's best. */
  amount: number;
  /** The tick whose receipt first shows an agent getting there. */
  tick: number;
}

const FRAGMENTS_HANDED_ON = 10;

/** The best fragments that were read and the links of the corridors, each once, in a fixed order. */
export function usefulDeposits(colony: Colony, ranking: Ranked[], corridors: Weighed[]): RunDeposit[] {
  const { fragments } = colony.terrain.graph;
  const deposits = new Map<string, RunDeposit>();
  const add = (target: RunDeposit['target'], id: string, share: number, tick: number | undefined): void => {
    if (share <= 0 || tick === undefined || deposits.has(id)) return;
    deposits.set(id, { target, id, amount: Math.min(ONE, share), tick });
  };
  const firstRead = new Map(
    [...colony.walked].reverse().map(([chain, tick]) => [chain.place.fragment, tick]),
  );
  for (const { fragment, score } of ranking.slice(0, FRAGMENTS_HANDED_ON)) {
    if (score > 0)
      add('fragment', fragments.id(fragment), ratio(score, ranking[0].score), firstRead.get(fragment));
  }
  for (const corridor of corridors) {
    for (const step of stepsOf(corridor.chain).slice(1)) {
      const ends = {
        from: fragments.id(step.previous!.place.fragment),
        to: fragments.id(step.place.fragment),
      };
      const id = linkId({ ...ends, type: step.edge!.type });
      add('link', id, ratio(corridor.odds, corridors[0].odds), colony.walked.get(step));
    }
  }
  return [...deposits.values()].sort((left, right) => compareText(left.id, right.id));
}
