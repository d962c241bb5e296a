import { hash } from 'node:crypto';
import { mix } from '../terrain/mix';
import type { Parameters } from '../manifest/parameters';

export function seedNumber(seed: string): number {
  return hash('sha256', `seed ${seed}`, 'buffer').readInt32LE(0);
}

/**
 * Draws the noise on one agent's view of one option. It depends on the seed, the tick, the agent and the
 * option, and on nothing drawn before. Most of it goes to one agent, or agents that choose at one moment would
 * choose alike. Options are dealt like cards, in order of promise: were two of the best to fall to one agent,
 * one would wait a tick, and a long chain has no tick to lose.
 */
export function drawLot(
  { seed, tick, terrain }: { seed: number; tick: number; terrain: { parameters: Parameters } },
  agent: number,
  option: number,
  rank: number,
): number {
  const { agents, noise } = terrain.parameters;
  const round = mix(mix(seed, tick), Math.floor(rank / agents));
  const jitterRange = noise >> 4;
  const jitter = ((mix(mix(round, option), agent) & 0x3ff) * jitterRange) >> 10;
  return ((round >>> 8) + rank) % agents === agent ? noise - jitterRange + jitter : jitter;
}
