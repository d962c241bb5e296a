import { centre, lineText, overlap, stepTo, styleOf, union, type Line } from '../geometry';
import { cellsOf, mayHoldFigures, YEAR, type Cell } from './cells';
import { alignColumns, nameColumns, nearestColumn, type FigureColumn } from './columns';

/** In letter heights, from one line to the next. */
const [MAX_HEADER_STEP, MAX_ROW_STEP] = [3, 5];
/** Figures that are centred beside a label of two lines stand half a line from each. */
export const [HALF_LINE, WRAP_STEP] = [0.75, 1.4];
/** How many lines with no figure may follow one another inside a table. */
const MAX_LABEL_LINES = 6;
const MAX_HEADER_LINES = 8;
const MAX_COLUMNS = 40;
const LABEL_DISTANCE = 3;
const FIGURE_SHARE = 0.4;
/** A longer name is running text that stands beside the figures. */
const [MAX_NAME_CHARS, MAX_NAME_WORDS] = [160, 15];

/** A line of a table's body. A section's name, and a line of a long label, have no values. */
export interface FigureLine {
  line: Line;
  label: string;
  values: Cell[];
}

/** Labelled rows of figures under named columns, as in a financial statement. */
export interface FigureTable {
  /** Its lines among those of the page. */
  start: number;
  end: number;
  header: Line[];
  /** What the header says of the whole table, such as its unit and period. */
  lead: string;
  /** The words that lead up to it on the page where it starts. */
  caption?: string;
  /** What stands over the labels. */
  stub: string;
  figureColumns: FigureColumn[];
  body: FigureLine[];
}

/** `carried` ended the page before. Rows that open this page with no header of their own go on with it. */
export function findFigureTables(lines: Line[], carried?: FigureTable): FigureTable[] {
  const rows = lines.map(figureRow);
  const tables: FigureTable[] = [];
  for (let first = 0, floor = 0; first < lines.length; first++) {
    if (!rows[first]) continue;
    const end = bodyEnd(lines, rows, first);
    const table = readTable(lines, rows, { floor, first, end }, floor === 0 ? carried : undefined);
    if (table) tables.push(table);
    floor = table?.end ?? end;
    first = floor - 1;
  }
  return tables;
}

function figureRow(line: Line): FigureLine | undefined {
  if (!mayHoldFigures(line)) return undefined;
  const cells = cellsOf(line);
  if (cells.length < 2 || cells.length > MAX_COLUMNS) return undefined;
  const [label, next, third] = cells;
  // The last line of a long label may be a figure, far to the left of the rest.
  const standsApart =
    cells.length > 2 && next.right - label.right > LABEL_DISTANCE * (third.right - next.right);
  const hasLabel = !label.isFigure || !next.isFigure || YEAR.test(label.text) || standsApart;
  const values = hasLabel ? cells.slice(1) : cells;
  const figures = values.filter(({ isFigure, text }) => isFigure && !YEAR.test(text));
  const isRow =
    figures.length > 0 && (figures.length * 2 >= values.length || figures.at(-1) === values.at(-1));
  return isRow ? { line, label: hasLabel ? label.text : '', values } : undefined;
}

/** The body goes on over lines of labels, up to the last row before running text or another header. */
function bodyEnd(lines: Line[], rows: (FigureLine | undefined)[], first: number): number {
  let end = first + 1;
  let valuesLeft = rows[first]?.values[0].left ?? 0;
  for (
    let at = end;
    at < lines.length && at - end <= MAX_LABEL_LINES && isAbove(lines, at, MAX_ROW_STEP);
    at++
  ) {
    const line = lines[at];
    const row = (rows[at] ??= isAbove(lines, at, MAX_HEADER_STEP) ? loneSum(line, rows[end - 1]) : undefined);
    if (row) {
      end = at + 1;
      valuesLeft = Math.min(valuesLeft, row.values[0].left);
    } else if ((cellsOf(line).at(-1)?.left ?? 0) > (lines[first].left + valuesLeft) / 2) break;
    else if (line.right > valuesLeft && lineText(line).endsWith('.')) break;
  }
  const next = lines.at(end);
  const wraps =
    next &&
    next.right < valuesLeft &&
    isAbove(lines, end, /^\p{Ll}/u.test(next.words[0].text) ? WRAP_STEP : HALF_LINE);
  return wraps ? end + 1 : end;
}

/** A figure alone on its line, under one of the row above. */
function loneSum(line: Line, above?: FigureLine): FigureLine | undefined {
  const values = cellsOf(line);
  const isSum = values.length === 1 && values[0].isFigure && !YEAR.test(values[0].text);
  return isSum && above?.values.some((cell) => overlap(cell, values[0]) > 0)
    ? { line, label: '', values }
    : undefined;
}

interface Place {
  /** The first line that no earlier table has taken. */
  floor: number;
  first: number;
  end: number;
}

function readTable(
  lines: Line[],
  rows: (FigureLine | undefined)[],
  place: Place,
  carried?: FigureTable,
): FigureTable | undefined {
  const { floor, first, end } = place;
  const filled = rows.slice(first, end).filter((row) => row !== undefined);
  const figureColumns = alignColumns(filled.map(({ values }) => values));
  const values = filled.flatMap((row) => row.values);
  if (
    figureColumns.length > MAX_COLUMNS ||
    values.filter(({ isFigure }) => isFigure).length < FIGURE_SHARE * values.length
  )
    return undefined;
  const bodyFrom = (start: number): FigureLine[] =>
    lines
      .slice(start, end)
      .map((line, at) => rows[start + at] ?? { line, label: lineText(line), values: [] });
  const valuesLeft = figureColumns[0].outer.left;
  const { size } = lines[first];
  const labelsLeft = union(lines.slice(first, end)).left;
  const isName = (cell: Cell): boolean =>
    !isRunningText(cell) &&
    cell.right > valuesLeft - size &&
    cell.left > Math.min(valuesLeft - size, (labelsLeft + valuesLeft) / 2);

  let top = first;
  while (
    top > floor &&
    first - top < MAX_LABEL_LINES &&
    isAbove(lines, top, MAX_ROW_STEP) &&
    isLabel(lines[top - 1], valuesLeft, isName)
  )
    top--;
  const start = headerStart(lines, floor, top, isName, centre(union(lines.slice(first, end))));
  if (start === top) {
    if (!carried || top > 0 || !linesUp(figureColumns, carried.figureColumns)) return undefined;
    return { ...carried, start: 0, end, header: [], body: bodyFrom(0) };
  }
  const header = lines.slice(start, top);
  const cells = header.map(cellsOf);
  const names = cells.map((line) => line.filter(isName)).filter((line) => line.length > 0);
  // A unit may stand under the names, across the table.
  const unit =
    names.length > 1 &&
    names[names.length - 1].length === 1 &&
    /^\(.*\)$/.test(names[names.length - 1][0].text)
      ? names.pop()
      : undefined;
  const common = nameColumns(figureColumns, names, size);
  const named = figureColumns.filter((column) => column.names.length > 0).length;
  if (named * 2 < figureColumns.length || (filled.length < 2 && named < 2)) return undefined;
  if (figureColumns.some((column) => column.names.join(' ').length > MAX_NAME_CHARS)) return undefined;
  const stub = cells
    .flatMap((line) => line.filter((cell) => !isName(cell)).map(({ text }) => text))
    .join(' ');
  const lead = [stub, ...common, unit?.[0].text].filter(Boolean).join(' ');
  return { start, end, header, lead, stub, figureColumns, body: bodyFrom(top) };
}

function isRunningText({ words, text }: Cell): boolean {
  return (
    words.length > MAX_NAME_WORDS || (words.length > MAX_NAME_WORDS / 3 && /\p{Ll}{4}\.$|:$/u.test(text))
  );
}

function isAbove(lines: Line[], at: number, maxStep: number): boolean {
  const step = stepTo(lines, at);
  return step > 0 && step < maxStep;
}

function isLabel(line: Line, valuesLeft: number, isName: (cell: Cell) => boolean): boolean {
  const cells = cellsOf(line);
  if (cells.some(isName)) return false;
  return line.right < valuesLeft || (cells.length === 1 && styleOf(line) > 0 && !cells[0].text.endsWith('.'));
}

/** The header reaches up as far as lines have words over the figures. A title is centred over the labels too. */
function headerStart(
  lines: Line[],
  floor: number,
  top: number,
  isName: (cell: Cell) => boolean,
  tableCentre: number,
): number {
  let start = top;
  for (let at = top - 1; at >= floor && top - at <= MAX_HEADER_LINES && start - at <= 2; at--) {
    if (!isAbove(lines, at + 1, at + 1 === top ? MAX_ROW_STEP : MAX_HEADER_STEP)) break;
    const cells = cellsOf(lines[at]);
    const isTitle = cells.length === 1 && Math.abs(centre(lines[at]) - tableCentre) < lines[at].size;
    if (isTitle && !(at + 1 === top && lineText(lines[at]).startsWith('('))) break;
    if (cells.some(isName) && cells.filter((cell) => !isName(cell)).length <= 2) start = at;
    else if (cells.length > 1 || lines[at].right > tableCentre || start === top) break;
  }
  return start;
}

function linesUp(columns: FigureColumn[], earlier: FigureColumn[]): boolean {
  const homes = columns.map((column) => nearestColumn(earlier, column));
  return (
    columns.length * 2 > earlier.length &&
    new Set(homes).size === homes.length &&
    columns.every((column, at) => overlap(column, earlier[homes[at]].outer) > 0)
  );
}
