import { NO_KEY, times } from '@trails/graph';
import { shareBehind } from '../scoring/odds';
import type { Chain } from '../terrain/chain';
import type { Colony } from './colony';
import type { Proposal } from './forage';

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
  nameLevels: number[];
}

/** Applies one tick's proposals. They are sorted first, so the order in which they arrive has no effect. */
export function reduce(colony: Colony, proposals: readonly Proposal[]): TickRecord {
  const moves = proposals
    .toSorted((left, right) => left.agent - right.agent)
    .map((each) => apply(colony, each));
  const { trails } = colony;
  trails.evaporate();
  colony.tick++;
  const trailLevels = trails.all.map(({ level }) => level);
  return {
    tick: colony.tick,
    moves,
    trailLevels,
    nameLevels: Array.from(trails.names.values(), ({ level }) => level),
  };
}

function apply(colony: Colony, { agent, framing, options }: Proposal): Move {
  if (options.length === 0) return { agent, framing, options, deposit: 0 };
  const { chain } = options[0];
  const isFirstVisit = !colony.walked.has(chain);
  if (isFirstVisit) colony.walked.set(chain, colony.tick + 1);
  const onward = leadsOn(colony, chain) ? colony.scorer.extensionsOf(chain) : [];
  colony.frontiers[agent].mark(chain, agent);
  colony.frontiers[agent].advance(chain, onward);
  if (!colony.terrain.parameters.trails) return { agent, framing, options, deposit: 0 };
  const deposit = chain.previous ? depositFor(colony, chain) : 0;
  colony.trails.deposit(chain, agent, deposit);
  if (isFirstVisit) markNames(colony, agent, onward);
  return { agent, framing, options, deposit };
}

/** Promise only falls along a chain, so one that is far behind leads nowhere that ranks. A picked start has no rival. */
function leadsOn({ terrain: { manifest, parameters }, bestPromise }: Colony, chain: Chain): boolean {
  return manifest.start !== null || chain.promise >= bestPromise - parameters.promiseGap;
}

/** Better chains lay more. Contrary evidence lays trail too, at a discount, so that it is not lost. */
function depositFor({ terrain: { parameters, guidance }, bestPromise }: Colony, chain: Chain): number {
  const share = shareBehind((bestPromise - chain.promise) >> 1);
  const amount = Math.max(parameters.trailFloor, times(share, parameters.depositRate));
  const isContrary = chain.contrary || guidance.stances.get(chain.place.fragment) === 'contradicts';
  return isContrary ? times(amount, parameters.contraryDepositShare) : amount;
}

/**
 * Marks each name that leads on from a fragment, by its most promising step. Where several passages point to
 * one person, the trail on that name grows, and any agent can pick it up.
 */
function markNames(colony: Colony, agent: number, onward: Chain[]): void {
  const best = new Map<number, Chain>();
  for (const step of onward) {
    const { key, fromToken } = step.edge!;
    if (fromToken !== NO_KEY && step.promise > (best.get(key)?.promise ?? -Infinity)) best.set(key, step);
  }
  for (const [name, step] of best) {
    const amount = depositFor(colony, step);
    if (amount > colony.terrain.parameters.trailFloor) colony.trails.depositOnName(name, agent, amount);
  }
}
