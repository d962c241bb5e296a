import type { MatrixCell, RunResult, Stance } from '@trails/contracts';
import type { Follow } from '../documents';

const RANKS_SHOWN = 8;

/** How far each reading speaks for a hypothesis. What nobody judged counts for half at most. */
const LEANINGS: Record<MatrixCell['reading'], number | null> = {
  supports: 1,
  corridor: 0.5,
  found: 0.2,
  neutral: 0,
  absent: 0,
  split: 0,
  'disputes-corridor': -0.5,
  contradicts: -1,
  'not-run': null,
};

export interface Column {
  /** Of the run that speaks for the hypothesis. */
  result: RunResult | null;
  stances: Map<string, Stance>;
  marks: Map<string, MatrixCell['marks']>;
}

function runReadings(result: RunResult | null, follow: Follow): Map<string, MatrixCell['reading']> {
  const readings = new Map<string, MatrixCell['reading']>();
  if (!result || result.answer?.status === 'not-found') return readings;
  const corridor = result.corridors.at(0)?.steps.map(({ fragmentId }) => fragmentId) ?? [];
  for (const { fragmentId } of result.ranking.slice(0, RANKS_SHOWN))
    readings.set(follow(fragmentId), 'found');
  for (const { fragmentId, against, kind } of result.contrary) {
    // An earlier statement that the corridor has overtaken is no argument against it.
    if (kind === 'possibly-superseded' || (against !== null && !corridor.includes(against))) continue;
    readings.set(follow(fragmentId), 'disputes-corridor');
  }
  for (const fragmentId of corridor) readings.set(follow(fragmentId), 'corridor');
  return readings;
}

function markedReading(marks: MatrixCell['marks']): MatrixCell['reading'] | undefined {
  const has = (kind: string): boolean => marks.some((mark) => mark.kind === kind);
  if (has('supports')) return has('contradicts') ? 'split' : 'supports';
  if (has('contradicts')) return 'contradicts';
  return has('reject') && !has('keep') ? 'neutral' : undefined;
}

function disagree(marks: MatrixCell['marks']): boolean {
  const opposed = (one: string, other: string): boolean =>
    (one === 'supports' && other === 'contradicts') || (one === 'reject' && other !== 'reject');
  return marks.some((one) =>
    marks.some((other) => one.person.id !== other.person.id && opposed(one.kind, other.kind)),
  );
}

function cellOf(
  column: Column,
  readings: Map<string, MatrixCell['reading']>,
  fragmentId: string,
): MatrixCell {
  const marks = column.marks.get(fragmentId) ?? [];
  const standing = marks.filter(({ outdated }) => !outdated);
  const modelStance = column.stances.get(fragmentId) ?? 'unjudged';
  const unjudged =
    readings.get(fragmentId) ?? (marks.length > 0 ? 'found' : column.result ? 'absent' : 'not-run');
  const reading =
    markedReading(standing) ??
    (modelStance === 'supports' || modelStance === 'contradicts' ? modelStance : unjudged);
  return { reading, modelStance, marks, disagreement: disagree(standing) };
}

/** Evidence that reads alike under every hypothesis cannot choose between them, however striking it is. */
function diagnosticity(cells: MatrixCell[]): number {
  const leanings = cells.flatMap(({ reading }) => LEANINGS[reading] ?? []);
  return leanings.length < 2 ? 0 : (Math.max(...leanings) - Math.min(...leanings)) / 2;
}

const weight = (cells: MatrixCell[]): number =>
  Math.max(...cells.map(({ reading }) => Math.abs(LEANINGS[reading] ?? 0)));

/** The rows of an Analysis of Competing Hypotheses, the most telling first. */
export function fillMatrix(
  stored: Column[],
  follow: Follow = (id) => id,
): { fragmentId: string; diagnosticity: number; cells: MatrixCell[] }[] {
  const columns = stored.map((column) => ({
    ...column,
    stances: new Map(Array.from(column.stances, ([id, stance]) => [follow(id), stance])),
  }));
  const readings = columns.map(({ result }) => runReadings(result, follow));
  const ids = columns.flatMap(({ marks, stances }, at) => [
    ...readings[at].keys(),
    ...marks.keys(),
    ...[...stances].flatMap(([id, stance]) => (stance === 'supports' || stance === 'contradicts' ? id : [])),
  ]);
  return [...new Set(ids)]
    .map((fragmentId) => {
      const cells = columns.map((column, at) => cellOf(column, readings[at], fragmentId));
      return { fragmentId, diagnosticity: diagnosticity(cells), cells };
    })
    .sort(
      (left, right) => right.diagnosticity - left.diagnosticity || weight(right.cells) - weight(left.cells),
    );
}
