import { nameLikeness } from './column-words';
import { declaresNames, findHeader } from './header';
import { isTransposed, labelColumns } from './labels';
import { columnOf, columnsOf, commonKind, filled, isStressed, kindOf, share, type Row } from './row';

/** How far down a header may stand, below a title and notes, and how many rows are looked at to judge it. */
const SAMPLE_ROWS = 30;

/** Rows that are read alike: as text, as a form, or as records whose columns may have names. */
export type Section =
  | { kind: 'text'; rows: Row[] }
  | { kind: 'form'; rows: Row[]; labels: number[] }
  | { kind: 'records'; rows: Row[]; names: string[] };

interface Named {
  names: string[];
  header: string[];
  sample: Row[];
}

const widthOf = (row: Row): number => filled(row.cells).length;

/** Finds the tables in a grid without empty rows. Columns get names only where the grid shows that they have them. */
export function sectionsOf(grid: Row[]): Section[] {
  return sideBySide(grid).flatMap((rows) => {
    const sections: Section[] = [];
    const headers = new Map<string[], Row[]>();
    let table: Named | undefined;
    let start = 0;
    while (start < rows.length) {
      const ahead = rows.slice(start, start + SAMPLE_ROWS);
      const top = table ? captionsAtop(ahead, table) : notesAtop(ahead);
      sections.push({ kind: 'text', rows: ahead.slice(0, top) });
      start += top;
      if (top === ahead.length) continue;
      const end = endOfBlock(rows, start);
      const block = rows.slice(start, end);
      const sample = rows.slice(start, Math.min(end, start + SAMPLE_ROWS));
      // A header may stand apart from its rows.
      if (block.length === 1 || (block.length === 2 && widthOf(block[0]) < widthOf(block[1])))
        sample.push(...rows.slice(end, start + SAMPLE_ROWS));
      const labels = labelColumns(sample.slice(0, block.length > 1 ? block.length : undefined));
      const goesOn = table !== undefined && continues(table, block.slice(0, SAMPLE_ROWS), sample, top > 0);
      const found = goesOn || labels.length > 0 ? undefined : findHeader(sample);
      const header = found?.height === 1 && isTransposed(sample) ? undefined : found;
      const isNew =
        header && (!table || declaresNames(sample[0], sample.slice(1)) || !fits(table, sample.slice(1)));
      if (header && isNew) {
        table = {
          names: header.names,
          header: rowsText(sample, header.height),
          sample: sample.slice(header.height),
        };
      }
      if (table && (goesOn || isNew)) {
        const repeated = table.header;
        // Exports that were joined, or printed page by page, repeat their header.
        const body = block.filter((row) => !repeated.includes(rowsText([row], 1)[0]));
        sections.push({ kind: 'records', rows: body, names: table.names });
        if (header && isNew) headers.set(table.names, block.slice(0, header.height));
      } else
        sections.push(
          labels.length > 0
            ? { kind: 'form', rows: block, labels }
            : { kind: 'records', rows: block, names: [] },
        );
      start = end;
    }
    for (const section of sections)
      if (section.kind === 'records' && section.rows.length > 0) headers.delete(section.names);
    // A header that no row took is kept as text.
    return [
      ...joined(sections),
      ...Array.from(headers.values(), (unused): Section => ({ kind: 'text', rows: unused })),
    ];
  });
}

function rowsText(rows: Row[], count: number): string[] {
  return rows.slice(0, count).map(({ cells }) => cells.join('\t').trimEnd());
}

/** Dates are read by the whole column, so a table that empty rows interrupt is one section. */
function joined(sections: Section[]): Section[] {
  const kept: Section[] = [];
  for (const section of sections.filter(({ rows }) => rows.length > 0)) {
    const last = kept.at(-1);
    if (last?.kind === 'records' && section.kind === 'records' && last.names === section.names)
      for (const row of section.rows) last.rows.push(row);
    else kept.push(section);
  }
  return kept;
}

function followsGap(rows: Row[], at: number): boolean {
  return (rows[at].place.row ?? 0) - (rows[at - 1].place.row ?? 0) > 1;
}

/** The rows above the first that is about as wide as the table. */
function notesAtop(rows: Row[]): number {
  const widths = rows.map(widthOf);
  const widest = Math.max(...widths);
  // A sheet of notes has one column, whose first line is no name.
  if (widest === 1 && filled(rows[0].cells)[0].split(' ').length > 2) return rows.length;
  return widths.findIndex((width, at) => {
    if (width * 2 > widest) return true;
    // A narrow table or a form may stand above a wide one.
    const block = rows.slice(at, endOfBlock(rows, at));
    const isOwn = width > 1 && block.length > 1 && block.every((row) => widthOf(row) <= width);
    return isOwn && (labelColumns(block).length > 0 || declaresNames(block[0], block.slice(1)));
  });
}

function captionsAtop(rows: Row[], { names }: Named): number {
  const first = rows.findIndex((row) => widthOf(row) > 1 || filled(names).length === 1);
  return first < 0 ? rows.length : first;
}

/** A block ends at an empty row, at a caption, or at another header. */
function endOfBlock(rows: Row[], start: number): number {
  for (let at = start + 1; at < rows.length; at++) {
    if (followsGap(rows, at) || rows[at].isCaption) return at;
    if (at < start + 2 || !opensTable(rows, at)) continue;
    return widthOf(rows[at - 1]) === 1 && at > start + 2 ? at - 1 : at;
  }
  return rows.length;
}

/** With nothing between two tables, the second header must be beyond doubt. */
function opensTable(rows: Row[], at: number): boolean {
  const row = rows[at];
  if (!row.cells.every((cell) => !/\d/.test(cell)) || widthOf(row) < 2 || at + 1 === rows.length)
    return false;
  const [above, below] = [rows[at - 1], rows[at + 1]];
  const likeness = (each: Row): number => share(filled(each.cells), nameLikeness);
  if (isStressed(row)) return !isStressed(above) && !isStressed(below) && widthOf(below) > 1;
  const least = widthOf(row) > 2 ? 0.7 : 1;
  if (!nameLikeness(filled(row.cells)[0]) || likeness(row) < least) return false;
  return likeness(above) < least / 2 && likeness(below) < least / 2;
}

/** Whether no column holds another kind of thing than it does in the table. */
function fits({ names, sample }: Named, rows: Row[]): boolean {
  const columns = [...new Set(rows.flatMap(columnsOf))];
  const isText = (cells: string[]): boolean | undefined => commonKind(cells) && commonKind(cells) === 'text';
  const misfits = columns.filter((column) => {
    const [known, met] = [columnOf(sample, column), columnOf(rows, column)];
    if (known.length === 0) return !names[column];
    return isText(known) !== undefined && isText(met) === !isText(known);
  });
  return misfits.length * (rows.length > 1 ? 4 : 2) <= columns.length;
}

/** Whether rows after a break still belong under the table's names. */
function continues(table: Named, block: Row[], sample: Row[], hasCaption: boolean): boolean {
  const [first] = block;
  if (table.header.includes(rowsText(block, 1)[0])) return true;
  if (declaresNames(first, sample.slice(1)) || !fits(table, block)) return false;
  if (block.length === 1 || first.cells.some((cell) => cell && kindOf(cell) !== 'text')) return true;
  // A row of words alone may be the header of another table, unless it repeats a value from above.
  const columns = columnsOf(first);
  if (columns.some((column) => columnOf(table.sample, column).includes(first.cells[column]))) return true;
  const hasName = columns.some(
    (column) =>
      nameLikeness(first.cells[column]) === 1 && share(columnOf(table.sample, column), nameLikeness) === 0,
  );
  return !hasCaption && !hasName && !findHeader(block) && columns.length >= filled(table.names).length - 1;
}

/** Tables that stand next to each other have an empty column between them, and differ in height or share names. */
function sideBySide(rows: Row[]): Row[][] {
  const used = new Set<number>();
  for (const { cells } of rows) cells.forEach((cell, column) => cell && used.add(column));
  const gaps = [...used]
    .filter((column) => !used.has(column + 1) && used.has(column - 1))
    .sort((a, b) => a - b);
  for (const column of gaps.slice(0, -1).slice(0, SAMPLE_ROWS)) {
    const sides = [[0, column + 1], [column + 1]].map(([from, to]) =>
      rows
        .map((row) => ({ ...row, cells: row.cells.slice(from, to), stressed: row.stressed?.slice(from, to) }))
        .filter((row) => row.cells.some(Boolean)),
    );
    const [left, right] = sides.map((side) => side.filter((row) => widthOf(row) > 1).slice(0, SAMPLE_ROWS));
    const isTable = (side: Row[]): boolean => side.length > 1 && declaresNames(side[0], side.slice(1));
    if (!isTable(left) || !isTable(right)) continue;
    const sharesName = filled(left[0].cells).some((name) => right[0].cells.includes(name));
    if (sharesName || sides[0].at(-1)?.place !== sides[1].at(-1)?.place)
      return [sides[0], ...sideBySide(sides[1])];
  }
  return [rows];
}
