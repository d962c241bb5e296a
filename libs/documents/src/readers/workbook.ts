import readWorkbook, { type CellValue } from 'read-excel-file/node';
import { isoDateTime } from '../metadata/dates';
import { addTable } from '../tables/add-table';
import { singleLine } from '../text/clean';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';

/** Excel shows 15 significant digits; what lies beyond is the noise of binary fractions. */
const SHOWN_DIGITS = 15;

export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const builder = new TextBuilder();
  const sheets = await readWorkbook(Buffer.from(bytes));
  sheets.forEach(({ sheet, data }, sheetIndex) => {
    const place = { sheet: singleLine(sheet), sheetNumber: sheetIndex + 1 };
    const rows = data.map((cells, index) => ({
      cells: cells.map(cellText),
      place: { ...place, row: index + 1 },
    }));
    addTable(builder, rows);
  });
  return builder.finish();
}

function cellText(value: CellValue | null): string {
  if (value instanceof Date) return dateText(value);
  if (typeof value === 'number' && !Number.isInteger(value))
    return String(Number(value.toPrecision(SHOWN_DIGITS)));
  return String(value ?? '');
}

function dateText(date: Date): string {
  const [day, time] = isoDateTime(date.getTime())?.split(/[TZ]/) ?? ['', '00:00:00'];
  // A time with no date is stored as a part of the day before 1900 began.
  if (day.startsWith('1899-12')) return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}
