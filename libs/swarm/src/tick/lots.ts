import { hash } from 'node:crypto';
import type { Colony } from './colony';

export function seedNumber(seed: string): number {
  return hash('sha256', `seed ${seed}`, 'buffer').readInt32LE(0);
}

export function mix(state: number, value: number): number {
  let bits = Math.imul(state ^ Math.imul(value + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/**
 * Draws the noise on one agent's view of one option. It depends on the seed, the tick, the agent and the
 * option, and on nothing drawn before. Most of it goes to one agent, or agents that choose at one moment would
 * choose alike. Options are dealt like cards, in order of promise: were two of the best to fall to one agent,
 * one would wait a tick, and a long chain has no tick to lose.
 */
export function drawLot(
  { seed, tick, terrain }: Colony,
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
