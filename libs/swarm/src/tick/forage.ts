import { ONE, times } from '@trails/graph';
import type { Chain } from '../terrain/chain';
import { framingOf, type Colony } from './colony';
import { drawLot } from './lots';

/** What sways one agent's choice, beyond the score of the chain. */
export const CHOICE_FACTORS = ['framing', 'attraction', 'repellent', 'noise'] as const;

export type Option = { chain: Chain; score: number } & Record<(typeof CHOICE_FACTORS)[number], number>;

export interface Proposal {
  agent: number;
  framing: number;
  /** The chosen option, then the best alternatives. Empty when there is nowhere to go. */
  options: Option[];
}

export const OPTIONS_KEPT = 4;

/** One agent's turn. It reads the colony as the last tick left it, and changes nothing. */
export function forage(colony: Colony, agent: number): Proposal {
  const { framingWeight, attraction, noise } = colony.terrain.parameters;
  const framing = framingOf(colony, agent);
  const options: Option[] = [];
  for (const chain of colony.frontiers[agent].options) {
    // The frontier is sorted, so once the largest possible sway cannot lift an option, none can follow.
    const toBeat = options[OPTIONS_KEPT - 1]?.score ?? -Infinity;
    if (chain.score + framingWeight + attraction + noise <= toBeat) break;
    const option = weigh(colony, agent, framing, chain);
    if (option.score <= toBeat) continue;
    let at = Math.min(options.length, OPTIONS_KEPT - 1);
    for (; at > 0 && options[at - 1].score < option.score; at--) options[at] = options[at - 1];
    options[at] = option;
  }
  return { agent, framing, options };
}

function weigh(colony: Colony, agent: number, angle: number, chain: Chain): Option {
  const { terrain, seed, tick } = colony;
  const { parameters } = terrain;
  const readers = (colony.readers[chain.place.number] ?? 0) & (parameters.trails ? -1 : 1 << agent);
  chain.framingRelevance ??= [0, 1, 2].map((each) =>
    Math.min(ONE, terrain.framingRelevance(chain.place, each)),
  );

  const framing = times(chain.framingRelevance[angle], parameters.framingWeight);
  const attraction = readers & (1 << agent) ? 0 : times(scent(colony, agent, chain), parameters.attraction);
  const repellent = readers === 0 ? 0 : 0 - parameters.repellent;
  const noise = drawLot(seed, tick, agent, parameters.agents, chain.key, parameters.noise);
  return {
    chain,
    score: chain.score + framing + attraction + repellent + noise,
    framing,
    attraction,
    repellent,
    noise,
  };
}

/** The level of the trail that leads up to an option. A trail that only this agent laid is no tip. */
function scent(colony: Colony, agent: number, { previous }: Chain): number {
  const trail = previous && colony.trails.under(previous);
  return trail && trail.layers !== 1 << agent ? Math.min(ONE, trail.level) : 0;
}
