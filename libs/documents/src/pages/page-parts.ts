import { findFigureTables, type FigureTable } from './figures/find';
import type { Line } from './geometry';
import { continuedTable, headedTable, type Found, type Table } from './tables';

/** Running text, a list of records, or a table of figures. */
export type Part = Line[] | Table | FigureTable;

/** Divides a page's lines into parts. `carried` is the part that ended the page before, which may go on here. */
export function partsOf(lines: Line[], carried?: Part): Part[] {
  const figures = findFigureTables(lines, carried && 'body' in carried ? carried : undefined);
  const parts: Part[] = [];
  for (let at = 0; at < lines.length;) {
    const statement = figures.find(({ start }) => start >= at);
    const list =
      (at === 0 && carried && 'rows' in carried && continuedTable(lines, carried.columns)) ||
      headedTable(lines, at);
    const last = parts.at(-1);
    if (list && (!statement || list.end <= statement.start || isList(list, statement))) {
      parts.push(list.table);
      at = list.end;
    } else if (statement?.start === at) {
      parts.push(statement);
      at = statement.end;
    } else if (Array.isArray(last)) last.push(lines[at++]);
    else parts.push([lines[at++]]);
  }
  return parts;
}

/** Lines that can be read either way are records, unless a unit, a period or sections show them to be a statement. */
function isList({ table, end }: Found, statement: FigureTable): boolean {
  const hasPeriods = table.columns.some(({ name }) => /\d/.test(name));
  const hasWords = table.rows.every(({ cells }) => cells.slice(1).some((cell) => /\p{L}{3}/u.test(cell)));
  const isPlain = statement.lead === statement.stub && /^[\p{L}#][^(]*$/u.test(statement.stub);
  return !hasPeriods && (hasWords || (isPlain && end >= statement.end));
}
