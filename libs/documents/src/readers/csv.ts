import Papa from 'papaparse';
import { addTable } from '../tables/add-table';
import { clean, unfenced } from '../text/clean';
import { decode } from '../text/decode';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';

const DELIMITERS = [',', '\t', ';', '|'];
const SAMPLE_ROWS = 50;
const SAMPLE_CHARS = 100_000;
/** Excel's way to name the delimiter. The line is no row of the sheet. */
const DELIMITER_LINE = /^"?sep=(.)"?\n/i;

export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const source = unfenced(clean(await decode(bytes)));
  const declared = DELIMITER_LINE.exec(source);
  const text = source.slice(declared?.[0].length);
  const delimiter = declared?.[1] ?? likeliestDelimiter(text.slice(0, SAMPLE_CHARS));
  const builder = new TextBuilder();
  const { data } = Papa.parse<string[]>(withLooseQuotesKept(text, delimiter, builder), {
    delimiter,
    newline: '\n',
  });
  addTable(
    builder,
    data.map((cells, index) => ({ cells, place: { row: index + 1 } })),
  );
  return builder.finish();
}

/**
 * Quotes afresh each cell that opens with a quotation mark and is not properly quoted, such as `"Big" Jim`.
 * Papa would run it on through the rows below.
 */
function withLooseQuotesKept(text: string, delimiter: string, builder?: TextBuilder): string {
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const end = `(?= *(?:${mark}|$))`;
  const proper = `"[^"]*(?:""[^"]*)*"${end}`;
  const undoubled = `"((?:(?!${mark}")[^"\\n]|"[^"\\n]*")*?)"${end}`;
  const cells = new RegExp(`(?<=^|${mark})(?:${proper}|${undoubled}|("[^${mark}\\n]*))`, 'gm');
  return text.replace(cells, (cell, inner?: string, bare?: string) => {
    const loose = inner ?? bare;
    if (loose === undefined) return cell;
    if (bare?.lastIndexOf('"') === 0)
      builder?.warn(
        `The cell ${bare.slice(0, 40)} opens a quotation mark that is never closed. It was read up to the next delimiter.`,
      );
    return `"${loose.replaceAll('"', '""')}"`;
  });
}

/**
 * The delimiter that gives the most rows of one width. Papa's own guess looks at ten lines and
 * compares neighbours, so a title above the header misleads it.
 */
function likeliestDelimiter(sample: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(withLooseQuotesKept(sample, delimiter), {
      delimiter,
      newline: '\n',
      preview: SAMPLE_ROWS,
    });
    const rowsByWidth = new Map<number, number>();
    for (const { length } of data)
      if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    return Math.max(0, ...Array.from(rowsByWidth, ([width, rows]) => rows * Math.sqrt(width)));
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}
