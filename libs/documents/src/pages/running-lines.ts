import { middle, type Word } from './geometry';

/** The share of a page's height, at its top and at its foot, where a running line can stand. */
const MARGIN = 0.11;
/** In fractions of the page's height. */
const SAME_LINE = 0.006;
/** Two in five, because left and right pages may have different headers. */
const REPEAT_SHARE = 0.4;
/** Printed page numbers lag behind or run ahead of the file's by the length of the front matter. */
const MAX_PAGE_OFFSET = 50;

/** Finds the words of headers, footers and page numbers: lines in the margins that come back page after page. */
export function runningWords(pages: Word[][]): Set<Word> {
  const margins = pages.map((words, page) =>
    marginLines(words).map((line) => ({ line, keys: keysOf(line, page) })),
  );
  const pagesByKey = new Map<string, number>();
  for (const lines of margins) {
    for (const key of new Set(lines.flatMap(({ keys }) => keys)))
      pagesByKey.set(key, (pagesByKey.get(key) ?? 0) + 1);
  }
  const needed = Math.max(2, Math.min(10, REPEAT_SHARE * pages.length));
  return new Set(
    margins.flatMap((lines, page) => {
      const running = lines.filter(({ keys }) => keys.some((key) => (pagesByKey.get(key) ?? 0) >= needed));
      const words = running.flatMap(({ line }) => line);
      return words.length < pages[page].length ? words : [];
    }),
  );
}

function marginLines(words: Word[]): Word[][] {
  const lines: Word[][] = [];
  const outer = words.filter(({ shown }) => shown.bottom < MARGIN || shown.top > 1 - MARGIN);
  for (const word of outer.sort((a, b) => middle(a.shown) - middle(b.shown))) {
    const first = lines.at(-1)?.[0];
    if (first && middle(word.shown) - middle(first.shown) < SAME_LINE) lines[lines.length - 1].push(word);
    else lines.push([word]);
  }
  return lines;
}

/**
 * What must be the same on other pages: the words, in any order, and the margin. One number
 * may differ if it counts with the pages. Any other number, such as an invoice's total, makes the line evidence.
 */
function keysOf(line: Word[], page: number): string[] {
  const tokens = line.flatMap(({ text }) => text.match(/\d+|\D+/g) ?? []);
  const half = middle(line[0].shown) < 0.5 ? 'top' : 'foot';
  const key = (parts: string[]): string => `${half} ${[...parts].sort().join(' ')}`;
  const isOutermost = (token: string): boolean => {
    const sorted = [...line].sort((a, b) => a.shown.left - b.shown.left);
    const alone = line.length === 1 || line.length > 4;
    return alone && [sorted[0].text, sorted[sorted.length - 1].text].includes(token);
  };
  const counting = tokens.flatMap((token, index) => {
    const offset = Number(token) - page;
    const counts = /^\d+$/.test(token) && (Math.abs(offset) <= MAX_PAGE_OFFSET || isOutermost(token));
    return counts ? [key(tokens.with(index, `#${offset}`))] : [];
  });
  return [key(tokens), ...counting];
}
