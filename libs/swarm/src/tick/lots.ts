import { hash } from 'node:crypto';

export function seedNumber(seed: string): number {
  return hash('sha256', `seed ${seed}`, 'buffer').readInt32LE(0);
}

export function mix(state: number, value: number): number {
  let bits = Math.imul(state ^ Math.imul(value + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export const LOT_BITS = 14;
const LOT_RANGE = 1 << LOT_BITS;

/**
 * A number below 2^14 that depends on the seed, the tick, the agent and the option, and on nothing drawn
 * before. The agents' lots for one option are evenly spaced, so agents that choose at the same moment
 * seldom choose alike.
 */
export function drawLot(seed: number, tick: number, agent: number, agents: number, option: number): number {
  return (mix(mix(seed, tick), option) + agent * Math.floor(LOT_RANGE / agents)) & (LOT_RANGE - 1);
}
