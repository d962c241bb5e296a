import { lineOf, median, middle, union, type Line, type Word } from './geometry';

/** In letter heights: wider than the spaces of justified text, narrower than a gutter between columns. */
const GUTTER = 0.7;
const MIN_COLUMN_LINES = 3;
/** In letter heights. Narrower cells side by side are a table, which is read across. */
const MIN_COLUMN_WIDTH = 8;
const PROSE_SHARE = 0.6;
const FRAMED_SHARE = 0.25;
const MAX_CANDIDATES = 30;
const MAX_SPLITS = 12;

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** Words with no wide gap between them. */
interface Run extends Line {
  drawnAt: number;
}

interface Split {
  parts: Run[][];
  proseLines: number;
}

/** Puts a page's words into lines, column by column, whatever order they were drawn in. */
export function readingOrder(words: Word[]): Line[] {
  const rightToLeft = words.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length * 2 > words.length;
  const mirrored = rightToLeft
    ? words.map((word) => ({ ...word, left: -word.right, right: -word.left }))
    : words;
  const across = rows(mirrored);
  const byRow = across.map(splitAtGaps);
  const runs = byRow.flat();
  // Most pages have no prose beside other prose, so there is nothing to put in order.
  const beside = byRow.filter((row) => row.length > 1).flat();
  if (beside.filter(isProse).length < MIN_COLUMN_LINES && !hasSeveralMargins(runs))
    return byRow.map((row, at) => (row.length === 1 ? row[0] : lineOf(across[at])));
  const drawnAt = new Map<Word, number>();
  mirrored.forEach((word, index) => drawnAt.set(word, index));
  return order(
    runs.map((run) => ({ ...run, drawnAt: drawnAt.get(run.words[0]) ?? 0 })),
    0,
  );
}

/** Whether some prose starts to the right of where other prose ends, as columns do whose lines are not level. */
function hasSeveralMargins(runs: Line[]): boolean {
  const wide = runs.filter(({ left, right, size }) => right - left >= MIN_COLUMN_WIDTH * size);
  const firstEnd = wide.reduce((least, { right }) => Math.min(least, right), Infinity);
  return wide.filter(({ left }) => left > firstEnd).length >= MIN_COLUMN_LINES;
}

/** Groups words that share a baseline, each group from left to right. */
function rows(words: Word[]): Word[][] {
  const groups: Word[][] = [];
  for (const word of [...words].sort((a, b) => middle(a) - middle(b))) {
    const first = groups.at(-1)?.[0];
    const tolerance = first ? 0.5 * Math.max(word.bottom - word.top, first.bottom - first.top) : 0;
    if (first && middle(word) - middle(first) < tolerance) groups[groups.length - 1].push(word);
    else groups.push([word]);
  }
  return groups.map((group) => group.sort((a, b) => a.left - b.left));
}

function splitAtGaps(row: Word[]): Line[] {
  const runs: Word[][] = [];
  row.forEach((word, index) => {
    if (index > 0 && word.left - row[index - 1].right < GUTTER * (word.bottom - word.top))
      runs[runs.length - 1].push(word);
    else runs.push([word]);
  });
  return runs.map(lineOf);
}

function order(runs: Run[], depth: number): Line[] {
  const split = depth < MAX_SPLITS ? bestSplit(runs) : undefined;
  if (split) return split.parts.flatMap((part) => order(part, depth + 1));
  const across = rows(runs.flatMap(({ words }) => words)).map(lineOf);
  const drawn = runs.toSorted((a, b) => a.drawnAt - b.drawnAt);
  return hasFrames(drawn, across) ? joinRows(drawn) : across;
}

/** Runs that were drawn one after another along a row, like the cells of a small table, stay one line. */
function joinRows(drawn: Run[]): Line[] {
  const lines: Word[][] = [];
  drawn.forEach((run, index) => {
    const last = drawn[index - 1];
    if (index > 0 && run.left > last.left && Math.abs(middle(run) - middle(last)) < run.size / 2)
      lines[lines.length - 1].push(...run.words);
    else lines.push([...run.words]);
  });
  return lines.map(lineOf);
}

/**
 * A brochure has frames of text side by side, with no gutter from top to bottom. Reading across would
 * shuffle them, and the file shows it by drawing each frame downwards before it draws the next.
 */
function hasFrames(drawn: Run[], across: Line[]): boolean {
  const rowSizes = new Map(across.flatMap(({ words }) => words.map((word) => [word, words.length] as const)));
  const beside = drawn.flatMap((run, index) =>
    rowSizes.get(run.words[0]) === run.words.length ? [] : [index],
  );
  const framed = beside.filter((index) => {
    const [run, next] = [drawn[index], drawn.at(index + 1)];
    const step = next ? (middle(next) - middle(run)) / run.size : 0;
    return (
      isProse(run) &&
      step > 0.5 &&
      step < 2 &&
      (next?.left ?? 0) < run.right - run.size &&
      run.left - (next?.left ?? 0) < 2 * run.size
    );
  });
  return framed.length >= MIN_COLUMN_LINES && framed.length >= FRAMED_SHARE * beside.length;
}

/** Tries a gutter before each margin that several runs share, and takes the one with the most prose on both sides. */
function bestSplit(runs: Run[]): Split | undefined {
  const size = median(runs.map((run) => run.size));
  const margins = new Map<number, number>();
  for (const { left } of runs.filter(isProse))
    margins.set(Math.round(left), (margins.get(Math.round(left)) ?? 0) + 1);
  const candidates = [...margins].sort((a, b) => b[1] - a[1]).slice(0, MAX_CANDIDATES);
  const sorted = [...runs].sort((a, b) => middle(a) - middle(b));
  let best: Split | undefined;
  for (const [margin] of candidates) {
    for (const split of splitsAt(sorted, margin - (GUTTER * size) / 2)) {
      if (split.proseLines > (best?.proseLines ?? 0)) best = split;
    }
  }
  return best;
}

/** Runs that cross the gutter, such as a title, cut the page into stretches. Each may hold two columns. */
function* splitsAt(sorted: Run[], gutter: number): Generator<Split> {
  let start = 0;
  for (let end = 0; end <= sorted.length; end++) {
    if (end < sorted.length && (sorted[end].right <= gutter || sorted[end].left >= gutter)) continue;
    const stretch = sorted.slice(start, end);
    const sides = [
      stretch.filter(({ right }) => right <= gutter),
      stretch.filter(({ right }) => right > gutter),
    ];
    const proseLines = Math.min(...sides.map(countProse));
    if (proseLines >= MIN_COLUMN_LINES && areLevel(sides[0], sides[1])) {
      yield { proseLines, parts: [sorted.slice(0, start), ...sides, sorted.slice(end)] };
    }
    start = end + 1;
  }
}

function areLevel(one: Line[], other: Line[]): boolean {
  const [a, b] = [union(one), union(other)];
  return a.top < b.bottom && b.top < a.bottom;
}

function isProse(run: Line): boolean {
  return (
    run.right - run.left >= MIN_COLUMN_WIDTH * run.size &&
    run.words.some(({ text }) => /\p{Ll}{2}|\p{Lo}{2}/u.test(text))
  );
}

/** The lines of prose in a column; none where it is mostly short cells. */
function countProse(runs: Line[]): number {
  const prose = runs.filter(isProse).length;
  return prose >= PROSE_SHARE * runs.length ? prose : 0;
}
