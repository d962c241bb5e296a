import Papa from 'papaparse';
import { addTable } from '../tables/add-table';
import { clean, unfenced } from '../text/clean';
import { decode } from '../text/decode';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';
import { UnreadableError } from '../unreadable-error';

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
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const broken = errors.find((error) => error.type === 'Quotes');
  if (broken) {
    throw new UnreadableError(
      'malformed',
      `Row ${(broken.row ?? 0) + 1} opens a quotation mark that is not closed at the end of the cell. ` +
        'Close it, and double any quotation mark inside the cell.',
    );
  }
  const builder = new TextBuilder();
  addTable(
    builder,
    data.map((cells, index) => ({ cells, place: { row: index + 1 } })),
  );
  return builder.finish();
}

/**
 * The delimiter that gives the most rows of one width. Papa's own guess looks at ten lines and
 * compares neighbours, so a title above the header misleads it.
 */
function likeliestDelimiter(sample: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: SAMPLE_ROWS });
    const rowsByWidth = new Map<number, number>();
    for (const { length } of data)
      if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    return Math.max(0, ...Array.from(rowsByWidth, ([width, rows]) => rows * Math.sqrt(width)));
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}
