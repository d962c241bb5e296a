import type { Locator } from '@trails/contracts';
import { addNotes } from '../office/add-blocks';
import { margin, type Note } from '../office/blocks';
import type { Enclosures } from '../office/enclosures';
import { addTable, type Row } from '../tables/add-table';
import { singleLine } from '../text/clean';
import { TextBuilder } from '../text/text-builder';
import type { Extraction } from '../types';

const MARGIN_CODES = /&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|([LCR])|[A-Z]|(&))/g;

export interface SheetRow {
  /** Counted from 0, as columns are. */
  index: number;
  cells: string[];
  stressed?: boolean[];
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
  hasHiddenColumns?: boolean;
  /** How many formulas have no stored value. */
  formulaCount: number;
  rows: SheetRow[];
  merges: Merge[];
  notes: (Note & { rowIndex?: number })[];
}

/** What Excel keeps apart from a sheet's cells. `stressed` holds the addresses of cells that are bold or head a table. */
export interface SheetExtras {
  notes: Note[];
  stressed?: Set<string>;
}

export function extractSheets(sheets: Sheet[], { children, warnings }: Enclosures): Extraction {
  const builder = new TextBuilder();
  for (const warning of [...warnings, ...sheets.flatMap(warningsOf)]) builder.warn(warning);
  sheets.forEach((sheet, index) => addSheet(builder, sheet, index));
  return { ...builder.finish(), children };
}

function warningsOf({ name, isHidden, hasHiddenColumns, formulaCount, rows }: Sheet): string[] {
  return [
    isHidden && rows.length > 0 && 'is hidden. It was read all the same.',
    rows.some((row) => row.isHidden) && 'has hidden rows. They were read all the same.',
    hasHiddenColumns && 'has hidden columns. They were read all the same.',
    formulaCount > 0 &&
      `has formulas with no stored value (${formulaCount} in all), which are given as they were typed. ` +
        'Open the file in a spreadsheet program and save it again.',
  ].flatMap((fault) => (fault ? [`The sheet "${name}" ${fault}`] : []));
}

function addSheet(builder: TextBuilder, sheet: Sheet, sheetIndex: number): void {
  const place: Locator = { sheet: singleLine(sheet.name), sheetNumber: sheetIndex + 1 };
  if (sheet.isHidden) place.hidden = true;
  const rows = new Map(
    sheet.rows.map(({ index, cells, stressed, isHidden }): [number, Row] => [
      index,
      { cells, stressed, place: { ...place, row: index + 1, ...(isHidden && { hidden: true }) } },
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

/** Excel types a header's fonts, page numbers and three positions as codes in its text. */
export function sheetMargin(part: 'header' | 'footer', coded: string): Note[] {
  return margin(
    part,
    coded.replace(MARGIN_CODES, (_, side?: string, ampersand?: string) => ampersand ?? (side ? '\n' : '')),
  );
}
