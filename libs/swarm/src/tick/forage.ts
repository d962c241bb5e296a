import { ONE, times } from '@trails/graph';
import type { Chain } from '../terrain/chain';
import { framingOf, type Colony } from './colony';
import { drawLot } from './lots';
import type { Mark } from './trails';

/** What sways one agent's choice, beyond the promise of the chain. */
export const CHOICE_FACTORS = ['framing', 'attraction', 'repellent', 'noise'] as const;

export type Option = { chain: Chain; score: number } & Record<(typeof CHOICE_FACTORS)[number], number>;

export interface Proposal {
  agent: number;
  framing: number;
  /** The chosen option, then the best alternatives. Empty when there is nowhere to go. */
  options: Option[];
}

const OPTIONS_KEPT = 4;
const LOWEST_SCORE = -(2 ** 30);

/** One agent's turn. It reads the colony as the last tick left it, and changes nothing. */
export function forage(colony: Colony, agent: number): Proposal {
  const { parameters } = colony.terrain;
  const framing = framingOf(colony, agent);
  const options: Option[] = [];
  const open = colony.frontiers[agent].options;
  for (let rank = 0; rank < open.length; rank++) {
    const chain = open[rank];
    // The frontier is sorted, so once an option cannot make it with all the luck there is, no later one can.
    const toBeat = options.length < OPTIONS_KEPT ? LOWEST_SCORE : options[OPTIONS_KEPT - 1].score;
    const noiseNeeded = toBeat - chain.promise - parameters.framingWeight - parameters.attraction;
    if (noiseNeeded >= parameters.noise) break;
    const noise = drawLot(colony, agent, chain.key, rank);
    if (noise > noiseNeeded) keepIfAmongBest(options, weigh(colony, agent, framing, chain, noise));
  }
  return { agent, framing, options };
}

function weigh(colony: Colony, agent: number, angle: number, chain: Chain, noise: number): Option {
  const { parameters, question } = colony.terrain;
  const self = 1 << agent;
  const visit = colony.frontiers[agent].visits.get(chain.place);
  const hasRead = visit !== undefined && (visit.readers & self) !== 0;
  // A fragment is worth reading again only at the end of a clearly stronger chain.
  const isRepeat = visit !== undefined && chain.promise <= visit.bestPromise + parameters.repeatMargin;

  const fit = question.match(chain.place.holds, (at) => (question.cues[at].framings & (1 << angle)) !== 0);
  const framing = times(Math.min(ONE, fit), parameters.framingWeight);
  const attraction = hasRead ? 0 : times(scent(colony, self, chain), parameters.attraction);
  const repellent = isRepeat ? 0 - parameters.repellent : 0;
  const score = chain.promise + framing + attraction + repellent + noise;
  return { chain, score, framing, attraction, repellent, noise };
}

/** The trail that leads up to an option, or that lies on its link's name. What only this agent laid is no tip. */
function scent({ trails }: Colony, self: number, { previous, edge }: Chain): number {
  const levelOf = (trail?: Mark | null): number => (trail && trail.layers !== self ? trail.level : 0);
  return Math.min(
    ONE,
    Math.max(levelOf(previous && trails.under(previous)), levelOf(edge && trails.onNameOf(edge))),
  );
}

/** Of two equal options the one met first stays ahead, and the frontier's order is fixed. */
function keepIfAmongBest(options: Option[], option: Option): void {
  let at = options.length;
  for (; at > 0 && options[at - 1].score < option.score; at--) {
    if (at < OPTIONS_KEPT) options[at] = options[at - 1];
  }
  if (at < OPTIONS_KEPT) options[at] = option;
}
