/** Stirs one integer into a 32-bit hash. */
export function mix(state: number, value: number): number {
  let bits = Math.imul(state ^ Math.imul(value + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
