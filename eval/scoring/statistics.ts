import assert from 'node:assert/strict';
import { gammaln, mean, quantileSorted, sum } from 'simple-statistics';
import { Random, times } from '../random';

/** A 95% interval. */
export type Interval = [low: number, high: number];

const Z_95 = 1.959964;
const RESAMPLES = 2000;

export function wilsonInterval(share: number, count: number): Interval {
  const pull = (Z_95 * Z_95) / count;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((share * (1 - share) + pull / 4) / count)) / (1 + pull);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}

let lastDraws = new Uint32Array(0);

/** Every cell of a set is resampled alike, so the draws are kept for as long as the count is the same. */
function drawsFor(count: number): Uint32Array {
  if (lastDraws.length !== count * RESAMPLES) {
    const random = new Random('bootstrap');
    lastDraws = new Uint32Array(count * RESAMPLES).map(() => random.integer(0, count - 1));
  }
  return lastDraws;
}

function resampledMeans(values: number[]): number[] {
  const draws = drawsFor(values.length);
  const numbers = Float64Array.from(values);
  return times(RESAMPLES, (resample) => {
    let total = 0;
    for (let at = resample * numbers.length, end = at + numbers.length; at < end; at++) {
      total += numbers[draws[at]];
    }
    return total / numbers.length;
  }).sort((left, right) => left - right);
}

function percentileInterval(sorted: number[]): Interval {
  return [quantileSorted(sorted, 0.025), quantileSorted(sorted, 0.975)];
}

export function bootstrapInterval(values: number[]): Interval {
  return percentileInterval(resampledMeans(values));
}

export interface Outcomes {
  wins: number;
  ties: number;
  losses: number;
}

export interface PairedDifference extends Outcomes {
  difference: number;
  interval: Interval;
  /** Two-sided. */
  p: number;
}

/** Resamples the differences between two methods on the same questions. */
export function pairedBootstrap(ours: number[], theirs: number[]): PairedDifference {
  const differences = differencesOf(ours, theirs);
  const means = resampledMeans(differences);
  const tail = Math.min(
    means.filter((value) => value <= 0).length,
    means.filter((value) => value >= 0).length,
  );
  return {
    difference: mean(differences),
    interval: percentileInterval(means),
    p: Math.min(1, (2 * (tail + 1)) / (RESAMPLES + 1)),
    ...outcomesOf(differences),
  };
}

/** The exact two-sided test on 0-or-1 outcomes. Only the questions on which the two differ count. */
export function mcNemar(ours: number[], theirs: number[]): number {
  const { wins, losses } = outcomesOf(differencesOf(ours, theirs));
  const count = wins + losses;
  // In logarithms, because 2 to the power of a few thousand overflows.
  const chance = (heads: number): number =>
    Math.exp(gammaln(count + 1) - gammaln(heads + 1) - gammaln(count - heads + 1) - count * Math.LN2);
  return Math.min(1, 2 * sum(times(Math.min(wins, losses) + 1, chance)));
}

function differencesOf(ours: number[], theirs: number[]): number[] {
  assert.equal(ours.length, theirs.length, 'A paired test needs the same questions on both sides.');
  // Rounding keeps two equal means, summed in different orders, a tie.
  return ours.map((value, index) => Math.round((value - theirs[index]) * 1e9) / 1e9);
}

function outcomesOf(differences: number[]): Outcomes {
  const wins = differences.filter((value) => value > 0).length;
  const losses = differences.filter((value) => value < 0).length;
  return { wins, ties: differences.length - wins - losses, losses };
}
