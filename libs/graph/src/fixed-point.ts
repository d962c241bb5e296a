/**
 * Scores are integers, in ten-thousandths. `Math.log`, `exp` and `pow` may round differently from one
 * JavaScript engine to the next, so the two curves that scoring needs are built from exact arithmetic.
 */
export const ONE = 10_000;

export function times(value: number, factor: number): number {
  return Math.trunc((value * factor) / ONE) | 0;
}

export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.trunc((part * ONE) / whole) | 0;
}

export function toFixedPoint(value: number): number {
  return Math.round(value * ONE);
}

const LOG_SCALE = 1 << 15;

/** Those that have been asked for. Rarity needs two logarithms for each word that is read. */
const SMALL_LOGS = new Int32Array(1 << 16);

/** The base-2 logarithm of a positive 32-bit integer. */
export function log2(value: number): number {
  return value < SMALL_LOGS.length ? (SMALL_LOGS[value] ||= log2BySquaring(value)) : log2BySquaring(value);
}

/** Each squaring yields one more binary digit. */
function log2BySquaring(value: number): number {
  const whole = 31 - Math.clz32(value);
  let mantissa = Math.floor((value * LOG_SCALE) / ((1 << whole) >>> 0));
  let fraction = 0;
  for (let digit = LOG_SCALE >> 1; digit >= 4; digit >>= 1) {
    mantissa = Math.floor((mantissa * mantissa) / LOG_SCALE);
    if (mantissa >= 2 * LOG_SCALE) {
      mantissa >>= 1;
      fraction += digit;
    }
  }
  return whole * ONE + ratio(fraction, LOG_SCALE);
}

/** 2^30, halved once for every `halfLife` in `distance`, and linear between two halvings. */
export function halved(distance: number, halfLife: number): number {
  const halvings = Math.floor(distance / halfLife);
  if (halvings >= 30) return 0;
  const upper = 1 << (30 - halvings);
  return upper - Math.floor((upper * (distance % halfLife)) / (2 * halfLife));
}
