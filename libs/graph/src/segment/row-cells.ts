import { characterClasses, classify, UNSPACED } from '../text/characters';
import { GAP_JOINED, GAP_PAUSE, GAP_SENTENCE, gapBefore, wordOf } from '../text/tokens';
import { BODY, CONTEXT } from './segment';

export const BETWEEN_CELLS = '; ';
const AFTER_COLUMN = ': ';
const LONGEST_COLUMN = 1000;

/** A zone's letters and digits end to end, and the gap at each place where a token starts. */
interface Letters {
  text: string;
  gaps: Map<number, number>;
}

/**
 * The cells of a row in format 1, which kept only the row's text, "Name: Ines; Post: guard". A cell can hold those
 * separators too, so the text is read against the stored tokens of its values and of its column names.
 * Every character ends up in a name or a value.
 */
export function recoverCells(
  text: string,
  zone: (zone: number) => Int32Array,
  spellings: string[],
): [string, string][] {
  const [values, columns] = [lettersIn(zone(BODY), spellings), lettersIn(zone(CONTEXT), spellings)];
  const cells: [string, string][] = [];
  let [inValues, inColumns] = [0, 0];
  const pieceEnd = (from: number): number => {
    const end = text.indexOf(BETWEEN_CELLS, from);
    return end < 0 ? text.length : end;
  };
  const columnAt = (at: number): string => {
    const head = text.slice(at, at + LONGEST_COLUMN);
    for (let end = head.indexOf(AFTER_COLUMN); end > 0; end = head.indexOf(AFTER_COLUMN, end + 1)) {
      const [name, start] = [lettersOf(head.slice(0, end)), at + end + AFTER_COLUMN.length];
      if (!columns.text.startsWith(name, inColumns)) break;
      const value = lettersOf(text.slice(start, pieceEnd(start)));
      if (hasGap(columns, inColumns + name.length, GAP_PAUSE) && values.text.startsWith(value, inValues))
        return head.slice(0, end);
    }
    return '';
  };
  for (let at = 0; at < text.length;) {
    const column = columnAt(at);
    const start = column ? at + column.length + AFTER_COLUMN.length : at;
    inColumns += lettersOf(column).length;
    at = start;
    do {
      const end = pieceEnd(at);
      inValues += lettersOf(text.slice(at, end)).length;
      at = end + BETWEEN_CELLS.length;
    } while (at < text.length && !hasGap(values, inValues, GAP_SENTENCE));
    cells.push([column, text.slice(start, at - BETWEEN_CELLS.length)]);
  }
  return cells;
}

function hasGap({ text, gaps }: Letters, at: number, gap: number): boolean {
  return at >= text.length || (gaps.get(at) ?? GAP_JOINED) >= gap;
}

/** Format 1 read no character beyond the Basic Multilingual Plane. */
function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]|[\u{10000}-\u{10ffff}]/gu, '');
}

function lettersIn(tokens: Int32Array, spellings: string[]): Letters {
  const letters: Letters = { text: '', gaps: new Map() };
  let previous = '';
  for (const token of tokens) {
    const spelling = spellings[wordOf(token)];
    const code = spelling.charCodeAt(0);
    const isPair = (characterClasses[code] || classify(code)) === UNSPACED;
    const overlaps = isPair && gapBefore(token) === GAP_JOINED && previous[1] === spelling[0];
    letters.gaps.set(letters.text.length, gapBefore(token));
    letters.text += lettersOf(overlaps ? spelling.slice(1) : spelling);
    previous = spelling;
  }
  return letters;
}
