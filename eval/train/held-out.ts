import { mean } from 'simple-statistics';
import { grade, tallyOf } from '../cases/measures';
import { caseTables } from '../report/case-tables';
import { points, table } from '../report/markdown';
import { K } from '../scoring/measures';
import type { Fit } from './fit-ranking';
import { walkOf, type Lesson } from './lessons';

const BANDS = 5;

/** The cases' measures and the confidence's honesty, with each question ranked by weights that never saw it. */
export function heldOutTables(method: string, lessons: Lesson[], fit: Fit): string {
  const graded = lessons
    .filter(({ isOfCase }) => isOfCase)
    .map((lesson) => {
      const { answer, ranking } = walkOf(lesson, fit.without(lesson)).findings(K);
      return {
        ...grade(lesson.graph, lesson.question, { answer: answer!, ranking }),
        set: lesson.set,
        confidence: answer!.confidence,
        weight: lesson.weight,
      };
    });
  const results = [...new Set(graded.map(({ set }) => set))].map((name) => {
    return { name, method, tallies: tallyOf(graded.filter(({ set }) => set === name)) };
  });
  // Questions with their answers removed count for little in the fit, and would swamp the bands.
  const shown = graded.filter(({ status, weight }) => status !== 'not-found' && weight === 1);
  const bands = Array.from({ length: BANDS }, (_, band) =>
    shown.filter(({ confidence }) => Math.min(BANDS - 1, Math.floor(confidence * BANDS)) === band),
  );
  const rows = bands
    .filter((band) => band.length > 0)
    .map((band) => [
      points(mean(band.map(({ confidence }) => confidence))),
      points(mean(band.map(({ isRight }) => Number(isRight)))),
      String(band.length),
    ]);
  return `${[...caseTables(results), table(['Mean confidence', 'Right', 'Questions'], rows)].join('\n\n')}\n`;
}
