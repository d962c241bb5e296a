import { stepTo, type Line } from './geometry';
import { extendHeader, readHeader, spreadOver, type Column } from './table-columns';

/** In letter heights, from one line to the next. */
const [WRAP_STEP, MAX_ROW_STEP] = [1.8, 4];
const MIN_ROWS = 2;
const FULL_ROW_SHARE = 0.6;

export interface TableRow {
  cells: string[];
  lines: Line[];
}

export interface Table {
  columns: Column[];
  rows: TableRow[];
}

export interface Found {
  table: Table;
  end: number;
}

/** The rows that open a page, if they go on with a table that ended the page before. */
export function continuedTable(lines: Line[], columns: Column[]): Found | undefined {
  const names = readHeader(lines[0]);
  if (names?.every(({ name }) => columns.some((column) => column.name.startsWith(name)))) return undefined;
  const found = readRows(lines, 0, columns);
  const [first] = found.table.rows;
  return first && filledCount(first.cells) >= FULL_ROW_SHARE * columns.length ? found : undefined;
}

/** A list of records is a line of names with rows aligned under it. */
export function headedTable(lines: Line[], start: number): Found | undefined {
  let columns = readHeader(lines[start]);
  if (!columns) return undefined;
  let body = start + 1;
  for (; body < lines.length && stepTo(lines, body) < MAX_ROW_STEP; body++) {
    const extended: Column[] | undefined = extendHeader(columns, lines[body]);
    if (!extended) break;
    columns = extended;
  }
  const found = readRows(lines, body, columns);
  return isTable(found.table) ? found : undefined;
}

function readRows(lines: Line[], start: number, columns: Column[]): Found {
  const rows: TableRow[] = [];
  let end = start;
  for (; end < lines.length; end++) {
    const step = stepTo(lines, end);
    const cells = step > 0 && step < MAX_ROW_STEP ? spreadOver(columns, lines[end]) : undefined;
    const row = rows.at(-1);
    if (cells && row && step < WRAP_STEP && wraps(row.cells, cells)) {
      row.cells = row.cells.map((cell, column) => `${cell} ${cells[column]}`.trim());
      row.lines.push(lines[end]);
    } else if (cells && filledCount(cells) > 1) rows.push({ cells, lines: [lines[end]] });
    else break;
  }
  return { table: { columns, rows }, end };
}

/** A line goes on with the row above if it leaves the first column empty, and brings no figure of its own. */
function wraps(above: string[], cells: string[]): boolean {
  if (cells[0]) return false;
  return (
    filledCount(cells) === 1 ||
    (above[0] !== '' && !cells.some((cell) => /^[^\p{L}]*\d[^\p{L}]*$/u.test(cell)))
  );
}

/** Two columns of words are as likely a form or a CV, whose first line names no columns. */
function isTable({ columns, rows }: Table): boolean {
  const full = rows.filter(({ cells }) => filledCount(cells) >= FULL_ROW_SHARE * columns.length);
  if (full.length < MIN_ROWS || new Set(columns.map(({ name }) => name)).size * 2 <= columns.length)
    return false;
  const hasFigures = (column: number): boolean =>
    !/\d/.test(columns[column].name) &&
    rows.every(({ cells }) => /\d/.test(cells[column]) && !/\p{L}{3}.* \p{L}{3}/u.test(cells[column]));
  return columns.length > 2 || hasFigures(0) || hasFigures(1);
}

function filledCount(cells: string[]): number {
  return cells.filter(Boolean).length;
}
