import { unparse } from 'papaparse';

export type Cell = string | number | boolean | null | undefined;

/** Without it, Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = '\ufeff';
// The library's own pattern misses a formula that has a line break in it, or spaces before it.
const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

// Every cell is quoted, so that a spreadsheet that splits at semicolons finds no formula inside one.
const lines = (rows: Cell[][]): string =>
  `${unparse(rows, { escapeFormulae: FORMULA_START, quotes: (cell) => typeof cell === 'string' })}\r\n`;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export async function* writeCsv(header: string[], batches: AsyncIterable<Cell[][]>): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + lines([header]);
  for await (const rows of batches) if (rows.length > 0) yield lines(rows);
}
