import type { Locator } from '@trails/contracts';
import { addNotes } from '../office/add-blocks';
import type { Note } from '../office/blocks';
import { addTable, type Row } from '../tables/add-table';
import { singleLine } from '../text/clean';
import type { TextBuilder } from '../text/text-builder';

export interface SheetRow {
  /** Counted from 0, as columns are. */
  index: number;
  cells: string[];
  isHidden?: boolean;
}

export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** A sheet of any workbook format. Its rows are in order, and none is empty. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  rows: SheetRow[];
  merges: Merge[];
  notes: (Note & { rowIndex?: number })[];
}

export function addSheet(builder: TextBuilder, sheet: Sheet, sheetIndex: number): void {
  const place: Locator = { sheet: singleLine(sheet.name), sheetNumber: sheetIndex + 1 };
  if (sheet.isHidden) place.hidden = true;
  if (sheet.isHidden && sheet.rows.length > 0)
    builder.warn(`The sheet "${sheet.name}" is hidden. It was read all the same.`);
  else if (sheet.rows.some(({ isHidden }) => isHidden))
    builder.warn(`The sheet "${sheet.name}" has hidden rows. They were read all the same.`);
  const rows = new Map(
    sheet.rows.map(({ index, cells, isHidden }): [number, Row] => [
      index,
      { cells, place: { ...place, row: index + 1, ...(isHidden && { hidden: true }) } },
    ]),
  );
  const indexes = [...rows.keys()];
  const positions = new Map(indexes.map((index, at) => [index, at]));
  for (const { top, bottom, left, right } of sheet.merges) {
    const first = rows.get(top);
    if (!first?.cells[left]) continue;
    if (right > left && first.cells.filter(Boolean).length === 1) first.isCaption = true;
    // Each row that it covers can then be read by itself.
    for (let at = (positions.get(top) ?? 0) + 1; indexes[at] <= bottom; at++)
      sheet.rows[at].cells[left] ||= first.cells[left];
  }
  addTable(builder, [...rows.values()]);
  addNotes(
    builder,
    sheet.notes.map((note) => ({
      note,
      place: note.rowIndex === undefined ? place : { ...place, row: note.rowIndex + 1 },
    })),
  );
}

/** What a note on a cell is about: the start of its row, and the cell. */
export function cellAnchor(cells: string[], column: number): string {
  return [...new Set([cells.find(Boolean), cells[column]])].filter(Boolean).join('; ');
}

export function warnOfFormulas(builder: TextBuilder, sheet: string, count: number): void {
  if (count === 0) return;
  builder.warn(
    `The sheet "${sheet}" has formulas with no stored value (${count} in all), which are given as they were typed. ` +
      'Open the file in a spreadsheet program and save it again.',
  );
}
