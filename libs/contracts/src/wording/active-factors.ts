/** Anything smaller would be written as 0.00. */
const SMALLEST = 0.005;

/** The factors that had an effect, the weightiest first. */
export function activeFactors(factors: Record<string, number>): [name: string, value: number][] {
  return Object.entries(factors)
    .filter(([, value]) => Math.abs(value) >= SMALLEST)
    .sort(([, left], [, right]) => Math.abs(right) - Math.abs(left));
}
