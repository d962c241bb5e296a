import { hash } from 'node:crypto';
import { canonicalJson, times } from '@trails/graph';
import fitted from './fitted-weights.json';

/** By feature, its fixed-point weight under each trait, in the order of `TRAITS`. What is absent is 0. */
export type WeightTable = Record<string, number[] | undefined>;

/** Log-odds, as a sum of weighted signs. 1,000 doubles the odds. */
export type Regression = Record<string, number | undefined>;

/** When a run is sure, and when it gives up. */
export interface Calibration {
  right: Regression;
  /** Fixed-point: the least confidence of an answer, and of a lead. */
  answeredFrom: number;
  absent: Regression;
  /** Fixed-point: from this chance that the evidence holds no answer, the run says so. */
  notFoundFrom: number;
  /** Fixed-point: from this chance that it is needed, a fragment beside the first corridor is cited too. */
  runnerUpFrom: number;
}

/** All that `npm run train` fits. */
export interface Weights {
  features: WeightTable;
  keywords: Calibration;
  judged: Calibration;
}

export const FITTED_WEIGHTS: Weights = fitted;

const hashes = new WeakMap<Weights, string>();

export function hashOfWeights(weights: Weights): string {
  if (!hashes.has(weights)) hashes.set(weights, hash('sha256', `weights ${canonicalJson(weights)}`));
  return hashes.get(weights)!;
}

/** One table of features, with the weights that they have for one run's question. */
export class Scale<Subject> {
  private readonly weights: number[];

  constructor(
    private readonly features: FeatureList<Subject>,
    table: WeightTable,
    traits: number[],
  ) {
    this.weights = features.names.map(
      (name) => table[name]?.reduce((sum, weight, trait) => sum + times(weight, traits[trait]), 0) ?? 0,
    );
  }

  measure(subject: Subject): number[] {
    return this.features.measures.map((measure) => measure(subject));
  }

  sum(values: readonly number[]): number {
    let sum = 0;
    for (let at = 0; at < values.length; at++)
      if (values[at] !== 0) sum += times(values[at], this.weights[at]);
    return sum;
  }

  /** What each feature adds to the sum. */
  parts(values: readonly number[]): number[] {
    return values.map((value, at) => times(value, this.weights[at]));
  }

  get names(): string[] {
    return this.features.names;
  }
}

export interface FeatureList<Subject> {
  names: string[];
  measures: ((subject: Subject) => number)[];
}

export function listOf<Subject>(table: Record<string, (subject: Subject) => number>): FeatureList<Subject> {
  return { names: Object.keys(table), measures: Object.values(table) };
}
