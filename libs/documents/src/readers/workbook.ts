import { read as parseWorkbook, type CellObject, type WorkSheet } from '@e965/xlsx';
import { comment, type Note } from '../office/blocks';
import { view } from '../office/compound-file';
import type { Enclosures } from '../office/enclosures';
import type { OfficePackage } from '../office/package';
import { addSheet, cellAnchor, warnOfFormulas, type Sheet } from '../sheets/add-sheet';
import { cellText } from '../sheets/cell-text';
import { sheetExtras } from '../sheets/package-extras';
import { TextBuilder } from '../text/text-builder';
import type { Extraction } from '../types';
import { encrypted, messageOf } from '../unreadable-error';

/** Without `cellStyles` it does not say which rows are hidden, and without `sheetStubs` it drops a formula that has no value. */
const OPTIONS = { dense: true, cellNF: true, cellStyles: true, sheetStubs: true, cellHTML: false };

export async function readExcel(file: OfficePackage, path: string, bytes: Uint8Array): Promise<Extraction> {
  return readCells(bytes, file.enclosures, path.endsWith('.xml') ? await sheetExtras(file, path) : undefined);
}

/** Any of Excel's formats. `extras` are the notes that belong to no cell, by the name of their sheet. */
export function readCells(
  bytes: Uint8Array,
  enclosures: Enclosures,
  extras?: Map<string, Note[]>,
): Extraction {
  const { SheetNames, Sheets, Workbook } = parsed(bytes);
  const builder = new TextBuilder();
  for (const warning of enclosures.warnings) builder.warn(warning);
  SheetNames.forEach((name, index) => {
    const source = Sheets[name] as WorkSheet | undefined;
    if (!source) return builder.warn(`The sheet "${name}" is damaged, and was left out.`);
    const sheet = sheetOf(builder, name, source, Boolean(Workbook?.WBProps?.date1904));
    sheet.isHidden = Boolean(Workbook?.Sheets?.[index]?.Hidden);
    sheet.notes = sheet.notes.concat(extras?.get(name) ?? []);
    addSheet(builder, sheet, index);
  });
  return { ...builder.finish(), children: enclosures.children };
}

function parsed(bytes: Uint8Array): ReturnType<typeof parseWorkbook> {
  try {
    return parseWorkbook(view(bytes), OPTIONS);
  } catch (error) {
    throw /password|encrypt/i.test(messageOf(error)) ? encrypted() : error;
  }
}

function sheetOf(builder: TextBuilder, name: string, source: WorkSheet, is1904: boolean): Sheet {
  const merges = (source['!merges'] ?? []).map(({ s, e }) => ({
    top: s.r,
    bottom: e.r,
    left: s.c,
    right: e.c,
  }));
  const sheet: Sheet = { name, isHidden: false, rows: [], merges, notes: [] };
  let formulas = 0;
  (source['!data'] as (CellObject[] | undefined)[] | undefined)?.forEach((row = [], index) => {
    const cells: string[] = [];
    row.forEach((cell, column) => {
      const lacksValue = cell.f !== undefined && (cell.t === 'z' || cell.v === undefined);
      if (lacksValue) formulas++;
      const text = lacksValue ? `=${cell.f}` : cell.t === 'z' ? '' : cellText(cell, is1904);
      if (text) cells[column] = text;
      for (const { a: author, t: said = '' } of cell.c ?? []) {
        // Excel types the author's name as a note's first line.
        const own = author && said.startsWith(`${author}:`) ? said.slice(author.length + 1) : said;
        sheet.notes.push({
          ...comment(own.trim(), { author, anchor: cellAnchor(cells, column) }),
          rowIndex: index,
        });
      }
    });
    if (cells.length > 0) sheet.rows.push({ index, cells, isHidden: source['!rows']?.[index]?.hidden });
  });
  warnOfFormulas(builder, name, formulas);
  if (source['!cols']?.some((column?: { hidden?: boolean }) => column?.hidden))
    builder.warn(`The sheet "${name}" has hidden columns. They were read all the same.`);
  return sheet;
}
