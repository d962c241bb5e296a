/** A token is one integer: a word's number, whether it has a capital or is all capitals, and the gap that comes before it. */
export const TOKEN_SHIFT = 4;
export const CAPITAL = 4;
export const ALL_CAPITALS = 8;
/** A word with no capital cannot be all capitals, so there the bit says that an `@` comes before it. */
export const AFTER_AT_SIGN = 8;
export const GAP_MASK = 3;

export const GAP_JOINED = 0;
export const GAP_SPACE = 1;
export const GAP_PAUSE = 2;
export const GAP_SENTENCE = 3;

export function wordOf(token: number): number {
  return token >> TOKEN_SHIFT;
}

export function gapBefore(token: number): number {
  return token & GAP_MASK;
}

export function hasCapital(token: number): boolean {
  return (token & CAPITAL) !== 0;
}

export function isAllCapitals(token: number): boolean {
  return (token & (CAPITAL | ALL_CAPITALS)) === (CAPITAL | ALL_CAPITALS);
}

export function followsAtSign(token: number): boolean {
  return (token & (CAPITAL | AFTER_AT_SIGN)) === AFTER_AT_SIGN;
}

/** True where the writer uses no capitals, so that their absence says nothing. */
export function isCaseless(tokens: Int32Array, start: number, limit: number): boolean {
  for (let at = start; at < limit; at++) {
    if (hasCapital(tokens[at]) && gapBefore(tokens[at]) !== GAP_SENTENCE) return false;
  }
  return true;
}

/** Copies tokens, giving each word the number that `numbers` has for it. */
export function renumber(tokens: Int32Array, numbers: ArrayLike<number>, into: Int32Array): Int32Array {
  const flags = (1 << TOKEN_SHIFT) - 1;
  for (let at = 0; at < tokens.length; at++) {
    into[at] = (numbers[wordOf(tokens[at])] << TOKEN_SHIFT) | (tokens[at] & flags);
  }
  return into;
}
