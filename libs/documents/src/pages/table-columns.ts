import { lineOf, lineText, overlap, type Line, type Word } from './geometry';

/** In letter heights. A header's cells stand well apart; a row's may nearly touch. */
const [HEADER_GAP, ROW_GAP] = [1.2, 0.6];
const COLUMN_NAME = /^(?=.*\p{L})[\p{L}\d][\p{L}\p{M}\d .,'’/#&%()$€£-]{0,40}$|^#$/u;
export const LEADER_DOTS = /^\.{4,}$/;
const MAX_NAME_WORDS = 5;

export interface Column {
  name: string;
  left: number;
  right: number;
}

function cellsOf({ words, size }: Line, gap: number): Line[] {
  const cells: Word[][] = [];
  for (const word of words.filter(({ text }) => !LEADER_DOTS.test(text))) {
    const cell = cells.at(-1);
    if (cell && word.left - cell[cell.length - 1].right < gap * size) cell.push(word);
    else cells.push([word]);
  }
  return cells.map(lineOf);
}

function namesIn(line: Line): Column[] | undefined {
  const cells = cellsOf(line, HEADER_GAP);
  const areNames = cells.every(
    (cell) => cell.words.length <= MAX_NAME_WORDS && COLUMN_NAME.test(lineText(cell)),
  );
  return areNames
    ? cells.map((cell) => ({ name: lineText(cell), left: cell.left, right: cell.right }))
    : undefined;
}

/** The columns that a line names, if it reads as a table's header. */
export function readHeader(line: Line): Column[] | undefined {
  const columns = namesIn(line);
  return columns && columns.length > 1 ? columns : undefined;
}

/** The columns with a further line of their names, if it is one. Two names under one divide that column. */
export function extendHeader(columns: Column[], line: Line): Column[] | undefined {
  const lower = namesIn(line);
  if (!lower || lower.length >= columns.length || /\d/.test(lineText(line))) return undefined;
  const under = columns.map((column) => lower.filter((cell) => overlap(cell, column) > 0));
  if (under[0].length > 0 || under.flat().length !== lower.length) return undefined;
  return columns.flatMap((column, at) =>
    under[at].length === 0
      ? column
      : under[at].map((cell) => ({
          ...(under[at].length > 1 ? cell : column),
          name: `${column.name} ${cell.name}`,
        })),
  );
}

/** A line's text by column. Undefined for a line of more columns, and for running text, which crosses them. */
export function spreadOver(columns: Column[], line: Line): string[] | undefined {
  if (cellsOf(line, HEADER_GAP).length > columns.length) return undefined;
  const texts = columns.map(() => '');
  let last = -1;
  for (const cell of cellsOf(line, ROW_GAP)) {
    const overlaps = columns.map((column) => overlap(cell, column));
    if (overlaps[0] > 0 && overlaps[1] > 0) return undefined;
    const nearest = overlaps.indexOf(Math.max(...overlaps));
    // Words that start past a name are the next column's, under a centred name. Figures are set to the right.
    const isPast =
      cell.left > columns[nearest].right && (nearest <= last || /\p{L}{3}/u.test(lineText(cell)));
    last = Math.max(last, Math.min(isPast ? nearest + 1 : nearest, columns.length - 1));
    texts[last] = `${texts[last]} ${lineText(cell)}`.trim();
  }
  return texts;
}
