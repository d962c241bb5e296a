import { ONE } from '@trails/graph';
import {
  chanceBy,
  citedFragments,
  conclude,
  SIGNS,
  type Calibration,
  type Conclusion,
  type Regression,
  type Signs,
  type Walk,
} from '@trails/swarm';
import { citesRightly } from '../cases/measures';
import { times } from '../random';
import { NATS_PER_POINT } from './examples';
import type { Fit } from './fit-ranking';
import { walkOf, type Lesson } from './lessons';

/** The shares that the thresholds are set to give, on questions held out of the fit. */
export interface Aims {
  onPoint: number;
  answeredAndRight: number;
  declined: number;
}

interface Outcome {
  lesson: Lesson;
  conclusion: Conclusion;
  isRight: boolean;
  cited: number;
  onPoint: number;
}

const THRESHOLDS = times(99, (at) => (at + 1) * (ONE / 100));
const SPREAD = 2;
const STEPS = 1500;
const UNFITTED: Calibration = {
  right: {},
  absent: {},
  answeredFrom: ONE,
  notFoundFrom: ONE,
  runnerUpFrom: ONE,
};

/** Fits the confidence on runs whose weights never saw their question, and then the lines between the statuses. */
export function fitCalibration(lessons: Lesson[], fit: Fit, aims: Aims): Calibration {
  const walks = lessons
    .filter(({ isOfCase }) => isOfCase)
    .map((lesson) => ({ lesson, walk: walkOf(lesson, fit.without(lesson)) }));
  const outcomesAt = (runnerUpFrom: number): Outcome[] =>
    walks.flatMap(({ lesson, walk }) => outcomeOf(lesson, walk, { ...UNFITTED, runnerUpFrom }) ?? []);
  const runnerUpFrom =
    THRESHOLDS.slice(4, 50).find((from) => onPointShare(outcomesAt(from)) >= aims.onPoint) ?? ONE / 2;
  const outcomes = outcomesAt(runnerUpFrom);
  const isAbsent = ({ lesson }: Outcome): boolean => lesson.question.pieces.length === 0;
  const isWhollyRight = ({ isRight, lesson, conclusion: { verdict } }: Outcome): boolean =>
    isRight && (verdict === null || verdict === 'undecided' || verdict === lesson.question.verdict);
  const fitOn = (used: Outcome[], label: (outcome: Outcome) => boolean): Regression =>
    fitRegression(
      used.map(({ conclusion }) => conclusion.signs),
      used.map(label),
      used.map(({ lesson }) => lesson.weight),
    );
  const right = fitOn(outcomes, isWhollyRight);
  // To decline a wrong result costs nothing, so the line is drawn between right results and questions with no answer.
  const absent = fitOn(
    outcomes.filter((each) => each.isRight || isAbsent(each)),
    isAbsent,
  );
  const from = (regression: Regression, threshold: number) => (each: Outcome) =>
    chanceBy(regression, each.conclusion.signs) >= threshold;
  const isDeclined = (each: Outcome, line: number): boolean =>
    each.conclusion.mayBeAbsent && from(absent, line)(each);
  const notFoundFrom =
    THRESHOLDS.findLast(
      (line) => shareOf(outcomes.filter(isAbsent), (each) => isDeclined(each, line)) >= aims.declined,
    ) ?? ONE;
  const mayBeSure = outcomes.filter(
    (each) => each.conclusion.verdict !== 'undecided' && !isDeclined(each, notFoundFrom),
  );
  const answeredFrom =
    THRESHOLDS.find(
      (line) => shareOf(mayBeSure.filter(from(right, line)), isWhollyRight) >= aims.answeredAndRight,
    ) ?? ONE;
  return { right, answeredFrom, absent, notFoundFrom, runnerUpFrom };
}

function outcomeOf(lesson: Lesson, walk: Walk, calibration: Calibration): Outcome | undefined {
  const conclusion = conclude(walk.colony.scorer, walk.standing(), calibration);
  if (!conclusion) return undefined;
  const cited = citedFragments(conclusion.citations);
  const onPoint = cited.filter((fragment) =>
    lesson.question.pieces.some((piece) => piece.has(fragment)),
  ).length;
  return { lesson, conclusion, isRight: citesRightly(lesson.question, cited), cited: cited.length, onPoint };
}

function shareOf(outcomes: Outcome[], test: (outcome: Outcome) => boolean): number {
  const weightOf = (some: Outcome[]): number => some.reduce((sum, { lesson }) => sum + lesson.weight, 0);
  return weightOf(outcomes.filter(test)) / weightOf(outcomes);
}

function onPointShare(outcomes: Outcome[]): number {
  const right = outcomes.filter(({ isRight }) => isRight);
  return (
    right.reduce((sum, { onPoint }) => sum + onPoint, 0) / right.reduce((sum, { cited }) => sum + cited, 0)
  );
}

/** Logistic regression, by gradient descent with momentum on centred signs. */
function fitRegression(signs: Signs[], labels: boolean[], worths: number[]): Regression {
  const names = Object.keys(SIGNS) as (keyof Signs)[];
  const means = names.map((name) =>
    name === 'always' ? 0 : signs.reduce((sum, each) => sum + each[name], 0) / signs.length / ONE,
  );
  const rows = signs.map((each) => names.map((name, at) => each[name] / ONE - means[at]));
  const [weights, speeds] = [0, 1].map(() => names.map(() => 0));
  const dot = (row: number[]): number => row.reduce((sum, value, at) => sum + value * weights[at], 0);
  for (let step = 0; step < STEPS; step++) {
    const slopes = weights.map((weight) => weight / (SPREAD * SPREAD));
    rows.forEach((row, example) => {
      const error = worths[example] * (1 / (1 + Math.exp(-dot(row))) - Number(labels[example]));
      row.forEach((value, at) => (slopes[at] += error * value));
    });
    slopes.forEach((slope, at) => (weights[at] += speeds[at] = 0.95 * speeds[at] - slope / rows.length));
  }
  weights[names.indexOf('always')] -= dot(means);
  return Object.fromEntries(names.map((name, at) => [name, Math.round(weights[at] / NATS_PER_POINT) + 0]));
}
