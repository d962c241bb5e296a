import type { Locator } from '@trails/contracts';
import type { Passage } from '@trails/graph';
import { label, singleLine } from '../text/clean';
import type { TextBuilder } from '../text/text-builder';
import { dateColumns, sourceColumn } from './columns';
import { readDateColumn } from './date-column';
import { findHeader, type Header } from './header';

export interface Row {
  cells: string[];
  place: Locator;
}

export function fieldsText(fields: [string, string][]): string {
  return fields.map(([name, value]) => (name ? `${name}: ${value}` : value)).join('; ');
}

/** Adds each row as a passage that carries its column names. `names` is for formats that mark their header. */
export function addTable(builder: TextBuilder, table: Row[], names?: string[]): void {
  const rows = table
    .map(({ cells, place }) => ({ cells: cells.map(singleLine), place }))
    .filter(({ cells }) => cells.some(Boolean));
  const header: Header = names
    ? { top: 0, body: 0, names: names.map(singleLine) }
    : findHeader(rows.map(({ cells }) => cells));
  for (const { cells, place } of rows.slice(0, header.top))
    builder.prose(cells.filter(Boolean).join(' '), place);

  const headerText = header.names.join('\t');
  // Exports that were joined, or printed page by page, repeat their header.
  const body = rows.slice(header.body).filter(({ cells }) => cells.join('\t') !== headerText);
  if (body.length === 0) builder.prose(header.names.filter(Boolean).join('; '), rows.at(header.top)?.place);
  const dates = rowDates(builder, body, header.names);
  const sourceAt = sourceColumn(header.names);
  body.forEach(({ cells, place }, index) => {
    const fields = cells
      .map((value, column): [string, string] => [header.names[column] ?? '', value])
      .filter(([, value]) => value);
    const passage: Passage = { text: fieldsText(fields), locator: place, fields };
    if (dates[index]) passage.date = dates[index];
    if (cells[sourceAt]) passage.source = label(cells[sourceAt]);
    builder.record(passage);
  });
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
