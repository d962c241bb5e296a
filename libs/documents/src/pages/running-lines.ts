import { middle, type Word } from './geometry';

/** The share of a page's height, at its top and at its foot, where a running line can stand. */
const MARGIN = 0.11;
/** In fractions of the page's height. */
const SAME_LINE = 0.006;
/** Two in five, because left and right pages may have different headers. */
const REPEAT_SHARE = 0.4;
/** Printed page numbers lag behind or run ahead of the file's by the length of the front matter. */
const MAX_PAGE_OFFSET = 50;

/** A page number may come with two words, as in "Page 2 of 9". */
const PAGE_NUMBER = /^[^\p{L}\d]*(\p{L}{1,8}\.? ?-?)?\d{1,4}( ?(\p{L}{1,4}|\/) ?\d{1,4})?[^\p{L}\d]*$/u;

/** The words of one page's headers, footers and page numbers. */
export interface RunningWords {
  /** Of lines that appear here for the first time. A letterhead is evidence too, once. */
  first: Set<Word>;
  repeated: Set<Word>;
}

/** Finds the lines in the margins that come back page after page. */
export function runningWords(pages: Word[][]): RunningWords[] {
  const margins = pages.map((words, page) =>
    marginLines(words).map((line) => ({ line, keys: keysOf(line, page) })),
  );
  const pagesByKey = new Map<string, number>();
  for (const lines of margins) {
    for (const key of new Set(lines.flatMap(({ keys }) => keys)))
      pagesByKey.set(key, (pagesByKey.get(key) ?? 0) + 1);
  }
  const needed = Math.max(2, Math.min(10, REPEAT_SHARE * pages.length));
  const seen = new Set<string>();
  return margins.map((lines, page) => {
    const [first, repeated] = [new Set<Word>(), new Set<Word>()];
    for (const { line, keys } of lines) {
      const key = keys.find((each) => (pagesByKey.get(each) ?? 0) >= needed);
      if (key === undefined) continue;
      const isNumber = key !== keys[0] && PAGE_NUMBER.test(line.map(({ text }) => text).join(' '));
      for (const word of line) (isNumber || seen.has(key) ? repeated : first).add(word);
      seen.add(key);
    }
    // "Exhibit 2" alone on its page is no page number.
    const isAll = lines.length === 1 && repeated.size > 1 && repeated.size === pages[page].length;
    return { first, repeated: isAll ? new Set() : repeated };
  });
}

function marginLines(words: Word[]): Word[][] {
  // A page that was printed from a web page ends where its text does, with its number under that.
  const foot = words.reduce((lowest, { shown }) => Math.max(lowest, middle(shown)), 0);
  const last = words.filter(({ shown }) => foot - middle(shown) < SAME_LINE);
  const isNumbered = last.length === 1 && PAGE_NUMBER.test(last[0].text);
  const outer = words.filter(
    (word) => word.shown.bottom < MARGIN || word.shown.top > 1 - MARGIN || (isNumbered && word === last[0]),
  );
  const lines: Word[][] = [];
  for (const word of outer.sort((a, b) => middle(a.shown) - middle(b.shown))) {
    const first = lines.at(-1)?.[0];
    if (first && middle(word.shown) - middle(first.shown) < SAME_LINE) lines[lines.length - 1].push(word);
    else lines.push([word]);
  }
  return lines.map((line) => line.sort((a, b) => a.shown.left - b.shown.left));
}

/**
 * What must be the same on other pages: the words, in any order, and the margin. One number
 * may differ if it counts with the pages. Any other number, such as an invoice's total, makes the line evidence.
 */
function keysOf(line: Word[], page: number): string[] {
  const tokens = line.flatMap(({ text }) => text.match(/\d+|\D+/g) ?? []);
  const half = line[0].shown.bottom < MARGIN ? 'top' : 'foot';
  const key = (parts: string[]): string => `${half} ${[...parts].sort().join(' ')}`;
  const isOutermost = (token: string): boolean => {
    const alone = line.length === 1 || line.length > 4;
    return alone && [line[0].text, line[line.length - 1].text].includes(token);
  };
  const counting = tokens.flatMap((token, index) => {
    const offset = Number(token) - page;
    const counts = /^\d+$/.test(token) && (Math.abs(offset) <= MAX_PAGE_OFFSET || isOutermost(token));
    return counts ? [key(tokens.with(index, `#${offset}`))] : [];
  });
  return [key(tokens), ...counting];
}
