import type { Passage } from '@trails/graph';
import { label, singleLine } from '../text/clean';
import { MAX_PASSAGE_CHARS } from '../text/split';
import type { TextBuilder } from '../text/text-builder';
import { dateColumns, sourceColumn } from './columns';
import { readDateColumn } from './date-column';
import { fieldsText, type Field } from './fields';
import { columnsOf, filled, type Row } from './row';
import { sectionsOf } from './sections';

export { fieldsText, type Row };

/** False for a table that only lays out a page. */
export function holdsData(rows: Row[]): boolean {
  const wide = rows.filter(({ cells }) => filled(cells).length > 1);
  return (
    wide.length > 1 && rows.every(({ cells }) => cells.every((cell) => cell.length <= 2 * MAX_PASSAGE_CHARS))
  );
}

/** Adds each row as a passage that carries its column names. `names` is for formats that mark their header. */
export function addTable(builder: TextBuilder, table: Row[], names?: string[]): void {
  const rows = table
    .map((row) => ({ ...row, cells: Array.from(row.cells, (cell) => (cell ? singleLine(cell) : '')) }))
    .filter(({ cells }) => cells.some(Boolean));
  if (names) {
    const given = names.map(singleLine);
    const body = rows.filter(({ cells }) => cells.join('\t') !== given.join('\t'));
    if (body.length === 0) builder.prose(filled(given).join('; '), rows.at(0)?.place);
    return addRecords(builder, body, given);
  }
  for (const section of sectionsOf(rows)) {
    if (section.kind === 'records') addRecords(builder, section.rows, section.names);
    else if (section.kind === 'form') addForm(builder, section.rows, section.labels);
    else for (const { cells, place } of section.rows) builder.prose(filled(cells).join(' '), place);
  }
}

function addRecords(builder: TextBuilder, rows: Row[], names: string[]): void {
  const dates = rowDates(builder, rows, names);
  const sourceAt = sourceColumn(names);
  rows.forEach(({ cells, place }, index) => {
    const fields = cells
      .map((value, column): Field => [names[column] ?? '', value])
      .filter(([, value]) => value);
    const passage: Passage = { text: fieldsText(fields), locator: place, fields };
    if (dates[index]) passage.date = dates[index];
    if (cells[sourceAt]) passage.source = label(cells[sourceAt]);
    builder.record(passage);
  });
}

/** A form is one record, up to a label that comes again or the size of a passage. */
function addForm(builder: TextBuilder, rows: Row[], labels: number[]): void {
  let record: { names: string[]; row: Row; chars: number } | undefined;
  const flush = (): void => record && addRecords(builder, [record.row], record.names);
  for (const row of rows) {
    const fields = labels.flatMap((column, at): Field[] => {
      const valueAt = columnsOf(row).find((other) => other > column && other < (labels[at + 1] ?? Infinity));
      const [name, value] = [row.cells[column] ?? '', row.cells[valueAt ?? -1]];
      const others = filled(row.cells.slice((valueAt ?? column) + 1, labels[at + 1]));
      const pair: Field = value ? [name.replace(/\s?[:：]$/, ''), value] : ['', name];
      return [pair, ...others.map((other): Field => ['', other])];
    });
    fields.unshift(...filled(row.cells.slice(0, labels[0])).map((other): Field => ['', other]));
    const chars = fieldsText(fields).length;
    if (
      !record ||
      (fields[0][0] && record.names.includes(fields[0][0])) ||
      record.chars + chars > MAX_PASSAGE_CHARS
    ) {
      flush();
      record = { names: [], row: { cells: [], place: row.place }, chars: 0 };
    }
    record.names.push(...fields.map(([name]) => name));
    record.row.cells.push(...fields.map(([, value]) => value));
    record.chars += chars + 2;
  }
  flush();
}

function rowDates(builder: TextBuilder, rows: Row[], names: string[]): (string | undefined)[] {
  for (const column of dateColumns(names)) {
    const values = rows.map(({ cells }) => cells[column] ?? '');
    const { dates, warning } = readDateColumn(names[column], values);
    if (warning) builder.warn(warning);
    if (warning || dates.some(Boolean)) return dates;
  }
  return [];
}
