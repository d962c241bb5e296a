import { nameLikeness } from './column-words';
import { columnOf, columnsOf, commonKind, filled, isStressed, kindOf, share, type Row } from './row';

const UNIT = /^[[(]\D{1,12}[)\]]$|^[^\d\s?-]{1,3}$/;
const PERIOD = /^(19|20)\d\d$/;
const PROPER_NAME = /^\p{Lu}\p{Ll}+( \p{Lu}[\p{Ll}.]+)+$/u;
const NO_VALUE = /^(unknown|none|null|nan|n\/?a|tb[acd]|pending|missing|not \w+|\?+)$/i;
const MAX_NAME_CHARS = 120;
const ROWS_FOR_REPEATS = 8;

export interface Header {
  /** How many rows it takes. */
  height: number;
  names: string[];
}

/** The names that the first rows give to the columns. Undefined unless something shows that they are names. */
export function findHeader(rows: Row[]): Header | undefined {
  const [first, second, ...rest] = rows;
  if (rows.length < 2 || !mayBeNames(first.cells)) return undefined;
  if (!columnsOf(first).some((column) => columnOf([second, ...rest], column).length > 0)) return undefined;
  const [upper, lower] = [first.cells, second.cells];
  if (rest.length > 0 && isUnits(lower, rest[0].cells)) {
    const names = upper.map((name, column) => (lower[column] ? `${name} (${lower[column]})` : name));
    return { height: 2, names };
  }
  if (rest.length > 0 && isSubheader(upper, second, rest))
    return { height: 2, names: stackNames(upper, lower) };
  return isHeader(first, [second, ...rest]) ? { height: 1, names: upper } : undefined;
}

/** Whether the row's own words or type say that it is a header, whatever its columns hold. */
export function declaresNames(row: Row, below: Row[]): boolean {
  if (!mayBeNames(row.cells)) return false;
  if (isStressed(row) && below.length > 0 && share(below, isStressed) < 0.5) return true;
  const isAllNames = ({ cells }: Row): boolean => filled(cells).every((cell) => nameLikeness(cell) === 1);
  if (isAllNames(row) && share(below, isAllNames) <= 0.5) return true;
  // "Cape Town" above "Port Town" is no more a name than its neighbours.
  const scores = columnsOf(row).map((column) =>
    Math.max(0, nameLikeness(row.cells[column]) - share(columnOf(below, column), nameLikeness)),
  );
  const score = share(scores, Number);
  // One such word may be the first label of a form, or open a row of figures.
  const [first, ...others] = columnsOf(row);
  const isForm =
    others.length === 1 &&
    (isProperName(row.cells[others[0]]) ||
      share(columnOf(below, first), (cell) => nameLikeness(cell) === 1) >= 0.2);
  const leads =
    scores[0] > 0.5 &&
    !isForm &&
    others.every((column) => vote(row.cells[column], columnOf(below, column)) >= 0);
  return score > 0.5 || (score >= 0.25 && (leads || scores.filter(Boolean).length > 2));
}

function isProperName(cell: string): boolean {
  return PROPER_NAME.test(cell) && nameLikeness(cell) === 0;
}

function isValue(cell: string): boolean {
  return /figure|address/.test(kindOf(cell)) && !PERIOD.test(cell);
}

function mayBeNames(cells: string[]): boolean {
  const names = filled(cells);
  const values = names.filter((name) => isValue(name) || name.length > MAX_NAME_CHARS);
  return values.length === 0 || (values.length * 4 <= names.length && !values.includes(cells[0]));
}

function isHeader(row: Row, below: Row[]): boolean {
  if (declaresNames(row, below)) return true;
  const columns = columnsOf(row);
  const votes = columns.map((column) => vote(row.cells[column], columnOf(below, column)));
  // A cross table leaves its corner empty.
  const hasCorner = below.length > 1 && share(below, (each) => columnsOf(each)[0] < columns[0]) > 0.5;
  if (columns.length === 2 && !hasCorner && isProperName(row.cells[columns[1]])) return false;
  const differsInCase = [/^\P{Lu}*$/u, /^\P{Ll}*$/u].some((pattern) =>
    columns.every(
      (column) =>
        pattern.test(row.cells[column]) && !columnOf(below, column).some((cell) => pattern.test(cell)),
    ),
  );
  return (
    (differsInCase && columns.length > 1) || votes.reduce((sum, each) => sum + each, Number(hasCorner)) >= 1
  );
}

/** Positive where a cell is unlike the column below it in the way of a name, negative where it is one of its values. */
function vote(cell: string, below: string[]): number {
  const kind = commonKind(below);
  if (below.includes(cell)) return -2;
  if (NO_VALUE.test(cell) || (isProperName(cell) && share(below, isProperName) > 0.5)) return -1;
  if (!kind) return 0;
  if (kind !== 'text') {
    if (PERIOD.test(cell)) return share(below, (each) => PERIOD.test(each)) < 0.5 ? 1 : -1;
    const isLabel = kindOf(cell) === 'text' || (kind === 'figure' && /\p{L}/u.test(cell) && !isValue(cell));
    return isLabel ? 1 : -1;
  }
  const repeats = below.length >= ROWS_FOR_REPEATS && new Set(below).size * 3 <= below.length;
  const isShorter = below.every((each) => each.length > 3 * cell.length + 10);
  return repeats || isShorter ? 0.5 : 0;
}

/** Short marks such as "kg" or "$", each above a number. */
function isUnits(cells: string[], below: string[]): boolean {
  return cells.every(
    (cell, column) => !cell || (UNIT.test(cell) && /^[-+(]?\p{Sc}?\d/u.test(below[column] ?? '')),
  );
}

/** A merged heading over several columns leaves gaps in its row, which the row below fills with names. */
function isSubheader(upper: string[], second: Row, below: Row[]): boolean {
  const start = upper.findIndex(Boolean);
  const gaps = columnsOf(second).filter((column) => column > start && !upper[column]);
  if (gaps.length === 0 || second.cells.some((cell) => cell && isValue(cell))) return false;
  // The heading's own column has a name below it too.
  const grouped = [gaps[0] - 1, ...gaps].filter((column) => second.cells[column]);
  return (
    declaresNames(second, below) ||
    grouped.every((column) => vote(second.cells[column], columnOf(below, column)) >= 1) ||
    ((second.cells[start] ?? upper[start]) === upper[start] &&
      grouped.length > 1 &&
      !columnOf(below, start).includes(upper[start]))
  );
}

function stackNames(upper: string[], lower: string[]): string[] {
  let group = '';
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    group = upper[column] || (lower[column] ? group : '');
    return [...new Set(filled([group, lower[column]]))].join(' ');
  });
}
