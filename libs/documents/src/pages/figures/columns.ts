import { centre, median, overlap, type Extent } from '../geometry';
import { toCell, YEAR, type Cell } from './cells';

/** As a share of the distance between columns: how far from their middle a name over several may stand. */
const OFF_CENTRE = 0.3;

export interface FigureColumn extends Extent {
  /** From the top line of the header down. */
  names: string[];
  /** With the currency signs, and the names read so far. */
  outer: Extent;
}

type Range = [first: number, last: number];

interface Span {
  cell: Cell;
  range: Range;
}

/** The columns that cells line up in. The fullest rows set them, so that a wide cell cannot join two. */
export function alignColumns(rows: Cell[][]): FigureColumn[] {
  const columns: FigureColumn[] = [];
  for (const cells of rows.toSorted((a, b) => b.length - a.length)) {
    for (const { left, right, outerLeft } of cells) {
      const met = columns.filter((column) => overlap(column, { left, right }) > 0);
      if (met.length === 0) columns.push({ left, right, names: [], outer: { left: outerLeft, right } });
      if (met.length !== 1) continue;
      widen(met[0], { left, right });
      widen(met[0].outer, { left: outerLeft, right });
    }
  }
  return columns.sort((a, b) => a.left - b.left);
}

export function nearestColumn(columns: Extent[], cell: Extent): number {
  const overlaps = columns.map((column) => overlap(column, cell));
  return overlaps.indexOf(Math.max(...overlaps));
}

/**
 * Names the columns from the lines of a header, given from the top down. A name that stands over several
 * columns goes to each. Returns those that stand over all of them, which describe the table.
 */
export function nameColumns(columns: FigureColumn[], header: Cell[][], size: number): string[] {
  const common: string[] = [];
  const fullLines = header
    .filter((line) => line.length === columns.length)
    .map((line) => line.map(({ text }) => text));
  let spans: Span[] = [];
  for (const line of header.toReversed()) {
    const below = columns.map(({ names }) => names.join(' '));
    const cells =
      below.every((name) => !name) && line.length > 1 ? line.flatMap((cell) => divide(cell, columns)) : line;
    const ranges = evenGroups(cells, columns, [below, ...fullLines]) ?? rangesOf(cells, columns, size, spans);
    spans = cells.map((cell, at) => ({ cell, range: ranges[at] }));
    spans.forEach(({ cell, range: [first, last] }, at) => {
      if (last > first && last - first === columns.length - 1) return void common.unshift(cell.text);
      const isBeside = at > 0 && ranges[at - 1][1] >= first;
      for (const { names } of columns.slice(first, last + 1)) names.splice(isBeside ? 1 : 0, 0, cell.text);
      if (first === last) widen(columns[first].outer, cell);
    });
  }
  return common;
}

function widen(extent: Extent, { left, right }: Extent): void {
  extent.left = Math.min(extent.left, left);
  extent.right = Math.max(extent.right, right);
}

/** Long names of narrow columns may stand as close as the words of one name. */
function divide(cell: Cell, columns: FigureColumn[]): Cell[] {
  const under = columns.filter((column) => overlap(column, cell) > (column.right - column.left) / 2);
  if (under.length < 2) return [cell];
  const homes = cell.words.map((word) => {
    const at = under.findIndex(({ right }) => centre(word) < right);
    return at < 0 ? under.length - 1 : at;
  });
  return [...new Set(homes)].map((home) => toCell(cell.words.filter((_, at) => homes[at] === home)));
}

/** Where the columns' names repeat in groups, with one cell over each group, those cells tell the groups apart. */
function evenGroups(cells: Cell[], columns: FigureColumn[], namings: string[][]): Range[] | undefined {
  const period = columns.length / cells.length;
  const outers = columns.map(({ outer }) => outer);
  const fits =
    Number.isInteger(period) &&
    areDistinct(cells) &&
    namings.some((names) => names.some(Boolean) && names.every((name, at) => name === names[at % period])) &&
    cells.every((cell, at) => Math.floor(nearestColumn(outers, cell) / period) === at);
  return fits ? cells.map((_, at) => [at * period, (at + 1) * period - 1]) : undefined;
}

function areDistinct(cells: Cell[]): boolean {
  return cells.some(({ text }) => text !== cells[0].text);
}

/** The columns under each cell of a header's line. `spans` are those of the line below it. */
function rangesOf(cells: Cell[], columns: FigureColumn[], size: number, spans: Span[]): Range[] {
  const outers = columns.map(({ outer }) => outer);
  const below = columns.map(({ names }) => names.join(' '));
  const pitch = median(columns.slice(1).map(({ right }, at) => right - columns[at].right));
  const reaches = cells.map((cell): Range => {
    const met = outers.flatMap((outer, column) => (overlap(outer, cell) > size / 2 ? [column] : []));
    met.push(nearestColumn(outers, cell));
    return [Math.min(...met), Math.max(...met)];
  });

  /** A short name in the middle of three columns looks like a line of that column's own name. */
  const namesOne = (cell: Cell, column: number): boolean => {
    const [home, name, width] = [outers[column], below[column], cell.right - cell.left];
    const isAligned =
      Math.abs(centre(cell) - centre(home)) < size || Math.abs(cell.right - home.right) < size / 2;
    if (spans.length === 0)
      return cells.length > 1 && (isAligned || overlap(columns[column], cell) > width / 2);
    const tellsApart =
      areDistinct(cells) &&
      cells.length * 2 <= columns.length &&
      below.indexOf(name) !== below.lastIndexOf(name);
    return isAligned && width < pitch && !tellsApart && !YEAR.test(name) && !YEAR.test(cell.text);
  };

  let free = 0;
  return cells.map((cell, at) => {
    const [first, last] = reaches[at];
    const wrapped = spans.find(
      ({ range, cell: lower }) =>
        range[0] < range[1] &&
        range[0] <= first &&
        last <= range[1] &&
        !YEAR.test(cell.text) &&
        Math.abs(centre(lower) - centre(cell)) < size / 2,
    );
    const room: Range = [Math.min(free, first), Math.max(last, (reaches[at + 1]?.[0] ?? columns.length) - 1)];
    const isOwn = first === last && namesOne(cell, first);
    const range =
      wrapped?.range ??
      (isOwn ? reaches[at] : widestUnder(cell, reaches[at], room, outers, OFF_CENTRE * pitch));
    free = range[1] + 1;
    return range;
  });
}

/** The most columns within `room` that the cell is centred over. */
function widestUnder(cell: Cell, reach: Range, room: Range, outers: Extent[], tolerance: number): Range {
  let best = reach;
  for (let first = room[0]; first <= reach[0]; first++) {
    for (let last = reach[1]; last <= room[1]; last++) {
      const isCentred = Math.abs((outers[first].left + outers[last].right) / 2 - centre(cell)) < tolerance;
      if (isCentred && last - first > best[1] - best[0]) best = [first, last];
    }
  }
  return best;
}
