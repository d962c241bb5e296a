import { read as parseWorkbook, utils, type CellObject, type WorkSheet } from '@e965/xlsx';
import { comment } from '../office/blocks';
import { view } from '../office/compound-file';
import { Enclosures } from '../office/enclosures';
import type { OfficePackage } from '../office/package';
import { cellAnchor, extractSheets, type Sheet, type SheetExtras } from '../sheets/add-sheet';
import { cellText } from '../sheets/cell-text';
import { sheetExtras } from '../sheets/package-extras';
import type { Extraction, SourceFile } from '../types';
import { encrypted, messageOf } from '../unreadable-error';

/** Without `cellStyles` it does not say which rows are hidden, and without `sheetStubs` it drops a formula that has no value. */
const OPTIONS = { dense: true, cellNF: true, cellStyles: true, sheetStubs: true, cellHTML: false };

/** The XML workbooks of Excel 2003, which many programs export under the name `.xls`. */
export function read({ bytes }: SourceFile): Extraction {
  return readCells(bytes, new Enclosures());
}

export async function readExcel(file: OfficePackage, path: string, bytes: Uint8Array): Promise<Extraction> {
  if (path.endsWith('.xml')) return readCells(bytes, file.enclosures, await sheetExtras(file, path));
  if (file.find(/\/drawings\/[^/]+\.xml$|\/embeddings\//).length > 0)
    file.enclosures.warn(
      'Its text boxes, pictures and embedded files were not read. Save it as xlsx to read them.',
    );
  return readCells(bytes, file.enclosures);
}

/** Any of Excel's formats. `extras` go by the name of their sheet. */
export function readCells(
  bytes: Uint8Array,
  enclosures: Enclosures,
  extras?: Map<string, SheetExtras>,
): Extraction {
  const { SheetNames, Sheets, Workbook } = parsed(bytes);
  const sheets = SheetNames.map((name, index) => {
    const source = Sheets[name] as WorkSheet | undefined;
    if (!source) enclosures.warn(`The sheet "${name}" is missing or damaged, and was left out.`);
    const sheet = sheetOf(name, source ?? {}, Boolean(Workbook?.WBProps?.date1904), extras?.get(name));
    return { ...sheet, isHidden: Boolean(Workbook?.Sheets?.[index]?.Hidden) };
  });
  return extractSheets(sheets, enclosures);
}

function parsed(bytes: Uint8Array): ReturnType<typeof parseWorkbook> {
  try {
    return parseWorkbook(view(bytes), OPTIONS);
  } catch (error) {
    throw /password|encrypt/i.test(messageOf(error)) ? encrypted() : error;
  }
}

function sheetOf(name: string, source: WorkSheet, is1904: boolean, extras?: SheetExtras): Sheet {
  const merges = (source['!merges'] ?? []).map(({ s, e }) => ({
    top: s.r,
    bottom: e.r,
    left: s.c,
    right: e.c,
  }));
  const sheet: Sheet = { name, isHidden: false, rows: [], merges, notes: [], formulaCount: 0 };
  (source['!data'] as (CellObject[] | undefined)[] | undefined)?.forEach((row = [], index) => {
    const cells: string[] = [];
    row.forEach((cell, column) => {
      const lacksValue = cell.f !== undefined && (cell.t === 'z' || cell.v === undefined);
      if (lacksValue) sheet.formulaCount++;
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
    const marked = extras?.stressed;
    const stressed = marked?.size
      ? cells.map((_, c) => marked.has(utils.encode_cell({ r: index, c })))
      : undefined;
    if (cells.length > 0)
      sheet.rows.push({ index, cells, stressed, isHidden: source['!rows']?.[index]?.hidden });
  });
  const hasHiddenColumns = source['!cols']?.some((column?: { hidden?: boolean }) => column?.hidden);
  return { ...sheet, hasHiddenColumns, notes: sheet.notes.concat(extras?.notes ?? []) };
}
