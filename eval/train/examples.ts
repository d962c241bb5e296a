import { ONE } from '@trails/graph';
import {
  DOUBLING,
  FEATURE_NAMES,
  fragmentsOf,
  Scorer,
  Terrain,
  type Chain,
  type Weights,
} from '@trails/swarm';
import { manifestOf, walkOf, type Lesson } from './lessons';

export const ALL_FEATURES = [...FEATURE_NAMES.start, ...FEATURE_NAMES.step, ...FEATURE_NAMES.corridor];

/** A score of the engine, in natural log-odds. */
export const NATS_PER_POINT = Math.LN2 / DOUBLING;

/** Options of which one is taken, each as a row of features. */
export interface Choice {
  /** Where its features begin in `ALL_FEATURES`, and how many there are. */
  first: number;
  width: number;
  rows: Float32Array;
  /** By option, the part of its log-odds that is not being fitted. */
  given: number[];
}

/** One way to be right: an option of each of some choices, and one bit for each piece that it finds. */
export interface Way {
  taken: [choice: number, option: number][];
  pieces: number;
}

export interface Example {
  lesson: Lesson;
  traits: number[];
  choices: Choice[];
  ways: Way[];
}

const MOST_CHOICES = 40;

function choiceOf(names: string[], features: (readonly number[])[], given = features.map(() => 0)): Choice {
  const rows = new Float32Array(features.length * names.length);
  features.forEach((values, option) =>
    values.forEach((value, at) => (rows[option * names.length + at] = value / ONE)),
  );
  return { first: ALL_FEATURES.indexOf(names[0]), width: names.length, rows, given };
}

/** The pieces that a chain finds; 0 unless each of its steps finds a new one. */
function piecesOn({ question }: Lesson, chain: Chain): number {
  if (chain.previous && question.kind !== 'join') return 0;
  let found = 0;
  for (const fragment of fragmentsOf(chain)) {
    const held = question.pieces.reduce(
      (bits, piece, at) => (piece.has(fragment) ? bits | (1 << at) : bits),
      0,
    );
    if ((held & ~found) === 0) return 0;
    found |= held;
  }
  return found;
}

/** A join that no proposed step completes says where to start, but not that stopping was right. */
function isCutShort({ isOfCase, question }: Lesson, pieces: number): boolean {
  return isOfCase && question.kind === 'join' && pieces !== 2 ** question.pieces.length - 1;
}

/** The choices along every chain of right steps, up to where none is left and the walk should stop. */
export function walkExample(lesson: Lesson, weights: Weights): Example {
  const scorer = new Scorer(new Terrain(lesson.graph, manifestOf(lesson, weights)), weights);
  const featuresOf = (chains: Chain[]): (readonly number[])[] => chains.map(({ features }) => features);
  const choices = [choiceOf(FEATURE_NAMES.start, featuresOf(scorer.starts))];
  let ways: Way[] = [];
  const follow = (options: Chain[], choice: number, taken: Way['taken']): boolean => {
    const right = options.filter((chain) => piecesOn(lesson, chain) !== 0);
    for (const chain of right.filter(() => choices.length < MOST_CHOICES)) {
      const onward = scorer.extensionsOf(chain);
      const soFar: Way['taken'] = [...taken, [choice, options.indexOf(chain)]];
      // The last option, with no features, is to stop.
      const next = choices.push(choiceOf(FEATURE_NAMES.step, [...featuresOf(onward), []])) - 1;
      if (follow(onward, next, soFar)) continue;
      const pieces = piecesOn(lesson, chain);
      ways.push({ taken: isCutShort(lesson, pieces) ? soFar : [...soFar, [next, onward.length]], pieces });
    }
    return right.length > 0;
  };
  follow(scorer.starts, 0, []);
  if (ways.some(({ pieces }) => !isCutShort(lesson, pieces)))
    ways = ways.filter(({ pieces }) => !isCutShort(lesson, pieces));
  return { lesson, traits: scorer.traits.map((trait) => trait / ONE), choices, ways };
}

/** The choice among the chains that a run walked. A right chain counts unless another finds all its pieces and more. */
export function corridorExample(lesson: Lesson, weights: Weights): Example {
  const walk = walkOf(lesson, weights);
  const { chains } = walk.standing();
  const found = chains.map(({ chain }) => piecesOn(lesson, chain));
  const ways = found
    .map((pieces, option): Way => ({ taken: [[0, option]], pieces }))
    .filter(
      ({ pieces }) =>
        pieces !== 0 &&
        !isCutShort(lesson, pieces) &&
        !found.some((other) => other !== pieces && (other & pieces) === pieces),
    );
  const choice = choiceOf(
    FEATURE_NAMES.corridor,
    chains.map(({ features }) => features),
    chains.map(({ chain }) => chain.promise * NATS_PER_POINT),
  );
  return { lesson, traits: walk.colony.scorer.traits.map((trait) => trait / ONE), choices: [choice], ways };
}
