import { hash } from 'node:crypto';

export function seedNumber(seed: string): number {
  return hash('sha256', `seed ${seed}`, 'buffer').readInt32LE(0);
}

export function mix(state: number, value: number): number {
  let bits = Math.imul(state ^ Math.imul(value + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/**
 * Draws the noise on one agent's view of one option, from 0 up to `noise`. It depends on the seed, the
 * tick, the agent and the option, and on nothing drawn before. Each tick every option catches the eye of
 * one agent, which gets most of the noise. Without that, agents that choose at one moment choose alike.
 */
export function drawLot(
  seed: number,
  tick: number,
  agent: number,
  agents: number,
  option: number,
  noise: number,
): number {
  const lot = mix(mix(seed, tick), option);
  const jitterRange = noise >> 4;
  const jitter = ((mix(lot, agent) & 0x3ff) * jitterRange) >> 10;
  return (lot >>> 1) % agents === agent ? noise - jitterRange + jitter : jitter;
}
