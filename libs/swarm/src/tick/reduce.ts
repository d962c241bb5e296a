import { times } from '@trails/graph';
import type { Chain } from '../terrain/chain';
import { extensionsOf } from '../terrain/score-steps';
import type { Colony } from './colony';
import type { Proposal } from './forage';
import { stepsToMeeting } from './meetings';

export interface Move extends Proposal {
  /** What the agent offered to each link of its chain, before the caps. */
  deposit: number;
}

/** What a tick did. A receipt is this, as bytes. */
export interface TickRecord {
  tick: number;
  moves: Move[];
  /** The level of every trail after evaporation, in the order in which they were first laid. */
  trailLevels: number[];
}

/** Applies one tick's proposals. They are sorted first, so the order in which they arrive has no effect. */
export function reduce(colony: Colony, proposals: readonly Proposal[]): TickRecord {
  const moves = proposals
    .toSorted((left, right) => left.agent - right.agent)
    .map((each) => apply(colony, each));
  for (const frontier of colony.frontiers)
    frontier.openMeetings((joins) => stepsToMeeting(colony.terrain, joins));
  colony.trails.evaporate();
  colony.tick++;
  return { tick: colony.tick, moves, trailLevels: colony.trails.all.map(({ level }) => level) };
}

function apply(colony: Colony, { agent, framing, options }: Proposal): Move {
  if (options.length === 0) return { agent, framing, options, deposit: 0 };
  const { chain } = options[0];
  if (!colony.walked.has(chain)) colony.walked.set(chain, colony.tick + 1);
  colony.frontiers[agent].mark(chain, agent);
  colony.frontiers[agent].advance(chain, leadsOn(colony, chain) ? extensionsOf(colony.terrain, chain) : []);
  const deposit = depositFor(colony, chain);
  if (deposit > 0) colony.trails.deposit(chain, agent, deposit);
  return { agent, framing, options, deposit };
}

/**
 * Promise only falls along a chain, unless a picked start renews it, so one far behind leads nowhere that ranks.
 * The first moves and the halves of joins lead on all the same: the runners-up come from them.
 */
function leadsOn({ terrain, tick, bestPromise }: Colony, chain: Chain): boolean {
  const { manifest, parameters, partners } = terrain;
  if (tick + 1 === manifest.ticks) return false;
  if (tick === 0 || manifest.start !== null || partners.has(chain.place)) return true;
  return chain.promise >= bestPromise - parameters.promiseGap;
}

/** Better chains lay more. Contrary evidence lays trail too, at a discount, so that it is not lost. */
function depositFor({ terrain: { parameters, guidance } }: Colony, chain: Chain): number {
  if (!parameters.trails || !chain.previous) return 0;
  const amount = Math.max(parameters.trailFloor, times(chain.score, parameters.depositRate));
  const isContrary = chain.contrary || guidance.stances.get(chain.place.fragment) === 'contradicts';
  return isContrary ? times(amount, parameters.contraryDepositShare) : amount;
}
