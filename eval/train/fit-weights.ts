import { TRAITS, type WeightTable } from '@trails/swarm';
import { Random } from '../random';
import { ALL_FEATURES, NATS_PER_POINT, type Choice, type Example } from './examples';

export const TRAIT_NAMES = Object.keys(TRAITS);

/** Whether a feature's weight under a trait is to be fitted. The others stay as they were. */
export type Freedom = (feature: string, trait: string) => boolean;

const EPOCHS = 16;
const BATCH = 32;
/** The first step's size. A short fit only adjusts, and steps less far. */
const RATE_PER_EPOCH = 0.01;
/** The spread that is expected of a weight, in natural log-odds. A trait must earn its changes. */
const SPREAD = { any: 3, other: 1, model: 6 };
const SIZE = ALL_FEATURES.length * TRAIT_NAMES.length;

export function isOfModel(feature: string): boolean {
  return feature.startsWith('model');
}

function toVector(table: WeightTable): Float64Array {
  return Float64Array.from(
    ALL_FEATURES.flatMap((name) =>
      TRAIT_NAMES.map((_, trait) => (table[name]?.[trait] ?? 0) * NATS_PER_POINT),
    ),
  );
}

function toTable(vector: Float64Array): WeightTable {
  const rowOf = (feature: number): number[] =>
    TRAIT_NAMES.map(
      (_, trait) => Math.round(vector[feature * TRAIT_NAMES.length + trait] / NATS_PER_POINT) + 0,
    );
  return Object.fromEntries(ALL_FEATURES.map((name, feature) => [name, rowOf(feature)]));
}

/** Makes the right ways as likely as it can, by Adam on shuffled batches. The same seed gives the same table. */
export function fitWeights(
  all: Example[],
  from: WeightTable,
  isFree: Freedom,
  seed: string,
  epochs = EPOCHS,
): WeightTable {
  const examples = all.filter(({ ways }) => ways.length > 0);
  const random = new Random(seed);
  const weights = toVector(from);
  const free = [...weights.keys()].filter((at) =>
    isFree(featureAt(at), TRAIT_NAMES[at % TRAIT_NAMES.length]),
  );
  const pulls = free.map((at) => 1 / (spreadAt(at) * spreadAt(at) * examples.length));
  const [gradient, mean, square] = [0, 1, 2].map(() => new Float64Array(SIZE));
  const batches = Math.ceil(examples.length / BATCH);
  for (let epoch = 0, step = 0; epoch < epochs; epoch++) {
    const order = random.shuffled(examples);
    for (let batch = 0; batch < batches; batch++) {
      gradient.fill(0);
      for (const example of order.slice(batch * BATCH, (batch + 1) * BATCH))
        lossOf(example, weights, gradient);
      const rate = RATE_PER_EPOCH * epochs * (1 - step++ / (epochs * batches));
      free.forEach((at, place) => {
        const slope = gradient[at] / BATCH + pulls[place] * weights[at];
        mean[at] += 0.1 * (slope - mean[at]);
        square[at] += 0.005 * (slope * slope - square[at]);
        weights[at] -=
          (rate * mean[at]) / (1 - 0.9 ** step) / (Math.sqrt(square[at] / (1 - 0.995 ** step)) + 1e-6);
      });
    }
  }
  return toTable(weights);
}

/** The mean surprise, in bits, at the pieces that could be found. */
export function surpriseOf(examples: Example[], table: WeightTable): number {
  const weights = toVector(table);
  const findable = examples.filter(({ ways }) => ways.length > 0);
  return findable.reduce((sum, example) => sum + lossOf(example, weights), 0) / findable.length / Math.LN2;
}

function featureAt(at: number): string {
  return ALL_FEATURES[Math.floor(at / TRAIT_NAMES.length)];
}

function spreadAt(at: number): number {
  const trait = TRAIT_NAMES[at % TRAIT_NAMES.length];
  if (trait === 'any') return SPREAD.any;
  if (trait === 'judged' && isOfModel(featureAt(at))) return SPREAD.model;
  return SPREAD.other;
}

/** For each piece, the negative logarithm of the chance that a way to it is taken. Adds its slope to `gradient`. */
function lossOf(
  { traits, choices, ways, lesson }: Example,
  weights: Float64Array,
  gradient?: Float64Array,
): number {
  const own = ALL_FEATURES.map(() => 0.0);
  const [first, last] = [
    choices[0].first,
    choices[choices.length - 1].first + choices[choices.length - 1].width,
  ];
  traits.forEach((trait, column) => {
    for (let at = first; trait !== 0 && at < last; at++)
      own[at] += weights[at * traits.length + column] * trait;
  });
  const chances = choices.map((choice) => chancesOf(choice, own));
  const likelihoods = ways.map(({ taken }) =>
    taken.reduce((product, [choice, option]) => product * chances[choice][option], 1),
  );
  const findable = ways.reduce((bits, { pieces }) => bits | pieces, 0);
  const bits: number[] = [];
  for (let rest = findable; rest !== 0; rest &= rest - 1) bits.push(rest & -rest);
  const totals = bits.map((bit) =>
    ways.reduce((sum, { pieces }, way) => sum + (pieces & bit ? likelihoods[way] : 0), 1e-300),
  );
  const loss = totals.reduce((sum, total) => sum - Math.log(total), 0) / bits.length;
  if (!gradient) return loss;

  const pushes = chances.map((options) => options.map(() => 0));
  ways.forEach(({ taken, pieces }, way) => {
    const credit =
      bits.reduce((sum, bit, at) => sum + (pieces & bit ? likelihoods[way] / totals[at] : 0), 0) /
      bits.length;
    for (const [choice, option] of taken) pushes[choice][option] += credit;
  });
  const slopes = own.fill(0);
  choices.forEach(({ first: offset, width, rows }, choice) => {
    const credit = pushes[choice].reduce((sum, push) => sum + push, 0);
    for (let option = 0; option < chances[choice].length; option++) {
      const push = credit * chances[choice][option] - pushes[choice][option];
      if (Math.abs(push) > 1e-5)
        for (let at = 0; at < width; at++) slopes[offset + at] += push * rows[option * width + at];
    }
  });
  traits.forEach((trait, column) => {
    for (let at = first; trait !== 0 && at < last; at++)
      gradient[at * traits.length + column] += lesson.weight * slopes[at] * trait;
  });
  return loss;
}

function chancesOf({ first, width, rows, given }: Choice, weights: number[]): number[] {
  const chances = given.slice();
  let [best, total] = [-Infinity, 0];
  for (let option = 0; option < chances.length; option++) {
    let score = chances[option];
    for (let at = 0; at < width; at++) score += rows[option * width + at] * weights[first + at];
    best = Math.max(best, (chances[option] = score));
  }
  for (let option = 0; option < chances.length; option++)
    total += chances[option] = Math.exp(chances[option] - best);
  for (let option = 0; option < chances.length; option++) chances[option] /= total;
  return chances;
}
